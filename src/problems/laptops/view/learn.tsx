import type { JSX } from 'preact';
import type { Lesson, LessonProps } from '../../../viewer/scene';
import { type Edge, nodeName, SINK, SOURCE } from '../edmonds-karp';
import type { LaptopsLine, LaptopsMethodData } from '../learn';
import { isModelling, residualDiagram, residualRoute } from './flow';
import { LaptopsPicture } from './picture';

type Props = LessonProps<LaptopsMethodData>;

export const laptopsLesson: Lesson<LaptopsMethodData> = {
  advance: (_, { state }) => state,
  Picture,
  Data: (props) =>
    isModelling(props.frame.move?.line) ? <Input {...props} /> : <Search {...props} />,
};

function Picture({ frame: { trace, position, move, motion } }: Props): JSX.Element {
  const { overview } = trace;
  return (
    <LaptopsPicture
      diagram={residualDiagram(overview, position, move?.line)}
      label="The flow network"
      caption={keyTo(move?.line)}
      motion={motion}
      route={motion?.move.line === 'push' ? residualRoute(overview, motion.move.state.path) : []}
    />
  );
}

function keyTo(line: LaptopsLine | undefined): string {
  if (isModelling(line)) return 'On an edge: flow/capacity';
  if (line === 'cut' || line === 'answer')
    return 'Ringed: the nodes that the last search reached · ✂: the minimum cut';
  let colours = 'blue: u · orange: the search';
  if (line === 'path' || line === 'push') colours = 'blue: the path';
  if (line === 'reverse') colours = 'orange: the new room';
  return `flow/capacity · dashed: room in reverse = flow · ${colours}`;
}

function Input({ frame: { trace, move } }: Props): JSX.Element {
  const { edges, laptopsCase } = trace.overview;
  const name = (node: number): string => nodeName(laptopsCase.names, node);
  const times = (node: number, { capacity }: Edge): string => `${capacity} × ${name(node)}`;
  const lists = {
    laptops: edges.filter(({ from }) => from === SOURCE).map((edge) => times(edge.to, edge)),
    outlets: edges.filter(({ to }) => to === SINK).map((edge) => times(edge.from, edge)),
    adaptors: edges
      .filter(({ capacity }) => capacity === null)
      .map(({ from, to }) => `${name(from)} → ${name(to)}`),
  };
  return (
    <>
      {Object.entries(lists).map(([title, items]) => (
        <Chips key={title} title={title} items={items} look={move?.line === title ? 'new' : ''} />
      ))}
    </>
  );
}

function Search({ frame: { trace, position, move } }: Props): JSX.Element {
  const { names, plugs } = trace.overview.laptopsCase;
  const { reached, taken, path, amount, total } = position;
  const visits = reached.map(({ node }) => nodeName(names, node));
  const origins = reached.flatMap(({ node, by }) =>
    by ? `${nodeName(names, node)} from ${nodeName(names, by.tail)}` : [],
  );
  const variables = {
    ...((move?.line === 'take' || move?.line === 'spread') && { u: visits[taken - 1] }),
    ...(path.length > 0 && { amount }),
    flow: `${total} of ${plugs.length}`,
  };
  return (
    <>
      <Chips title="Queue, front first" items={visits.slice(taken)} look="queued" />
      <dl class="variables inline">
        {Object.entries(variables).map(([name, value]) => (
          <div key={name}>
            <dt>{name} =</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Chips title="Seen, and from where" items={origins} look="origins" />
    </>
  );
}

function Chips({
  title,
  items,
  look,
}: {
  title: string;
  items: string[];
  look: string;
}): JSX.Element {
  return (
    <>
      <h2>{title}</h2>
      <ol class={`chips ${look}`} aria-label={title}>
        {items.length === 0 && <li class="none">none</li>}
        {items.map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ol>
    </>
  );
}
