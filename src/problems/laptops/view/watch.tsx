import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { counted, grouped } from '../../../base/text/words';
import { Legend } from '../../../viewer/canvas';
import { usePersisted } from '../../../viewer/host';
import { List, useRows } from '../../../viewer/list';
import type { Frame } from '../../../viewer/player/player';
import type { SceneProps } from '../../../viewer/scene';
import { Check, Stage, Switch } from '../../../viewer/widgets';
import { chainText, typesAlong } from '../case';
import type { LaptopsTypes } from '../problem';
import { rivalsOf } from '../shortage';
import { isBackward } from '../solve';
import type { LaptopsData } from '../trace';
import { cablesDiagram, cablesRoute } from './cables';
import type { Item } from './diagram';
import { textbookDiagram, textbookRoute } from './flow';
import {
  findType,
  type Focus,
  focusOf,
  isDrawnWhole,
  type Situation,
  useSituation,
} from './network';
import { GroupList, Overview } from './overview';
import { LaptopsPicture } from './picture';
import { augmentationSentence, laptopName, laptopTitle, shortageSentence } from './words';

type View = 'overview' | 'cables' | 'textbook' | 'table';

const VIEWS: [View, string][] = [
  ['overview', 'Overview'],
  ['cables', 'Cables'],
  ['textbook', 'Flow network'],
  ['table', 'Table'],
];

const DIAGRAMS = {
  cables: {
    label: 'Laptops, adaptors and outlets',
    diagramOf: cablesDiagram,
    routeOf: cablesRoute,
  },
  textbook: { label: 'The flow network', diagramOf: textbookDiagram, routeOf: textbookRoute },
};

export function Watch({ frame, seek }: SceneProps<LaptopsTypes>): JSX.Element {
  const { trace, position, move } = frame;
  const { laptopsCase, groups } = trace.overview;
  const [chosenView, setView] = usePersisted<View | undefined>('laptops.view', undefined);
  const [typed, setTyped] = useState('');
  const [isUnpoweredOnly, setUnpoweredOnly] = useState(false);
  const search = typed.trim();
  const why = useWhyQuestion(frame, seek);
  const plugged = useSituation(laptopsCase, position);
  const searched = useMemo(() => findType(laptopsCase.names, search), [laptopsCase, search]);
  // Until the user chooses, a large case opens and ends on the whole, and shows each path close up.
  const isWhole = isDrawnWhole(plugged.network);
  const view = chosenView ?? (isWhole || move || search !== '' ? 'cables' : 'overview');
  const { situation, focus } = situationIn(view, frame, { ...plugged, searched }, why);
  const listsGroups =
    move === null && groups.length > 0 && (view === 'overview' || (view !== 'table' && !isWhole));

  const tools = (
    <>
      <Switch label="View" options={VIEWS} value={view} onChange={setView} />
      <input
        class="push search"
        type="search"
        aria-label="Find a type"
        placeholder="Find a type"
        autocapitalize="off"
        autocorrect="off"
        spellcheck={false}
        aria-invalid={search !== '' && searched === undefined && view !== 'table'}
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      {view === 'table' && (
        <Check label="No power" checked={isUnpoweredOnly} onChange={setUnpoweredOnly} />
      )}
    </>
  );
  return (
    <Stage tools={tools}>
      <Drawing {...{ view, frame, situation, focus, why }} />
      {listsGroups && (
        <GroupList
          {...{ situation, groups }}
          chosen={why.group}
          onChoose={(group) => why.ask({ group })}
        />
      )}
      {(view === 'table' || (view === 'cables' && move === null && !listsGroups)) && (
        <ChainTable
          {...{ situation, search }}
          isUnpoweredOnly={view === 'table' && isUnpoweredOnly}
          onPick={(laptop) => why.ask({ laptop })}
        />
      )}
    </Stage>
  );
}

/** The last step rings the proof that was asked for, or else the shortage: of a large case, only its largest group. */
function situationIn(
  view: View,
  { trace, move }: Frame<LaptopsData>,
  plugged: Situation,
  why: WhyQuestion,
): { situation: Situation; focus: Focus } {
  const { bottleneck, groups } = trace.overview;
  const situation = { ...plugged, move: move ?? undefined, picked: why.laptop };
  if (move !== null) return { situation, focus: focusOf(situation) };
  const shortage =
    isDrawnWhole(plugged.network) || groups.length === 0 ? bottleneck : groups[0].types;
  const proof = why.proof ?? new Set(shortage);
  // The flow network marks the whole minimum cut, whatever part of it is drawn.
  const ringed = view === 'textbook' ? new Set(bottleneck) : proof;
  return {
    situation: { ...situation, bottleneck: ringed },
    focus: focusOf({ ...situation, bottleneck: proof }),
  };
}

interface DrawingProps {
  readonly view: View;
  readonly frame: Frame<LaptopsData>;
  readonly situation: Situation;
  readonly focus: Focus;
  readonly why: WhyQuestion;
}

function Drawing({
  view,
  frame: { trace, motion },
  situation,
  focus,
  why,
}: DrawingProps): JSX.Element {
  const { network, usage, searched } = situation;
  function pick({ kind, index }: Item): void {
    const laptop = kind === 'laptop' ? index : usage.ofOutlet.get(index)?.laptop;
    if (kind !== 'type' && laptop !== undefined) why.ask({ laptop });
  }
  const legend = (
    <p class={why.answer ? 'why' : undefined} aria-live={why.answer ? 'polite' : 'off'}>
      {why.answer ?? caption(situation, focus, view).join(' · ')}
    </p>
  );

  if (view === 'table') return <Legend caption={legend} />;
  if (view === 'overview') {
    const lit = searched === undefined ? why.proof : new Set([searched]);
    return (
      <Overview
        situation={situation}
        groups={trace.overview.groups}
        caption={legend}
        lit={lit}
        onPick={pick}
      />
    );
  }
  const { label, diagramOf, routeOf } = DIAGRAMS[view];
  return (
    <LaptopsPicture
      diagram={diagramOf(situation, focus)}
      label={label}
      caption={legend}
      motion={motion}
      route={motion?.move ? routeOf(network, motion.move) : []}
      onPick={pick}
      picks={['laptop']}
    />
  );
}

function caption(
  { network, usage, bottleneck, move }: Situation,
  focus: Focus,
  view: View,
): string[] {
  const { plugs, names } = network.laptopsCase;
  const powered = grouped(usage.ofLaptop.size);
  const isPart = !focus.isWhole && (view === 'cables' || view === 'textbook');
  const part = isPart ? [`showing ${focus.types.length} of ${counted(names.length, 'type')}`] : [];
  if (view === 'textbook') {
    const key = bottleneck
      ? `minimum cut (✂) ${powered}, around the ringed nodes`
      : 'labels: flow/capacity';
    return [`Flow ${powered}`, key, 'dashed: residual edges', ...part];
  }
  const key: string[] = [];
  if (view === 'cables' && bottleneck?.size)
    key.push(isPart ? 'ringed: the largest shortage' : 'ringed: the bottleneck');
  if (view === 'cables' && move?.arcs.some(isBackward)) key.push('✕: one use given up');
  if (view !== 'cables' && bottleneck?.size) key.push('pick a laptop to see why');
  return [
    `${powered} of ${grouped(plugs.length)} powered`,
    `${counted(usage.adaptors, 'adaptor')} in use`,
    ...key,
    ...part,
  ];
}

/** The laptop, or the group of the shortage, that the user asked about. */
type Subject = { readonly laptop?: number; readonly group?: number };

interface WhyQuestion extends Subject {
  /** The types that prove the answer given, where it is a shortage. */
  readonly proof?: ReadonlySet<number>;
  readonly answer?: string;
  /** Asking the same again withdraws the question. */
  readonly ask: (subject: Subject) => void;
}

/** "Why this one?" It holds for one step, and only the last step can prove that there is no way. */
function useWhyQuestion(
  { trace, step, position }: Frame<LaptopsData>,
  seek: (step: bigint) => void,
): WhyQuestion {
  const { laptopsCase, groups } = trace.overview;
  const [asked, setAsked] = useState<Subject & { trace: object; step: bigint }>();
  const { laptop, group }: Subject = asked?.trace === trace && asked.step === step ? asked : {};

  const reply = useMemo(() => {
    const connection = position.find((each) => each.laptop === laptop);
    if (connection)
      return { answer: `${augmentationSentence(laptopsCase, { changes: [connection] })}.` };
    const proof =
      laptop === undefined ? groups[group ?? -1] : rivalsOf(laptopsCase, position, laptop);
    if (!proof) return {};
    const question = laptop === undefined ? '' : `Why ${laptopName(laptopsCase, laptop)}? `;
    return { proof: new Set(proof.types), answer: question + shortageSentence(laptopsCase, proof) };
  }, [laptop, group, position]);

  function ask(subject: Subject): void {
    if (subject.laptop === laptop && subject.group === group) return setAsked(undefined);
    const hasPower = position.some((each) => each.laptop === subject.laptop);
    setAsked({ ...subject, trace, step: hasPower ? step : trace.steps });
    seek(hasPower ? step : trace.steps);
  }
  return { laptop, group, ...reply, ask };
}

interface TableProps {
  readonly situation: Situation;
  /** Keeps the laptops that touch a matching type, or whose device matches. */
  readonly search: string;
  readonly isUnpoweredOnly: boolean;
  readonly onPick: (laptop: number) => void;
}

/** Each laptop with its chain and its outlet. */
function ChainTable({ situation, search, isUnpoweredOnly, onPick }: TableProps): JSX.Element {
  const { network, usage, move, bottleneck, picked } = situation;
  const { laptopsCase } = network;
  const { names, plugs, devices } = laptopsCase;
  const matches = (name = ''): boolean => name.toLowerCase().includes(search.toLowerCase());
  const laptops = [...plugs.keys()].filter((laptop) => {
    const connection = usage.ofLaptop.get(laptop);
    if (connection && isUnpoweredOnly) return false;
    if (matches(devices?.[laptop])) return true;
    return (connection ? typesAlong(laptopsCase, connection) : [plugs[laptop]]).some((type) =>
      matches(names[type]),
    );
  });
  const current = laptops.indexOf(picked ?? move?.changes[0].laptop ?? -1);
  const rows = useRows(BigInt(laptops.length), current < 0 ? undefined : BigInt(current));

  return (
    <div class="chains table" style={{ '--rows': laptops.length }}>
      {laptops.length === 0 && (
        <p class="remark">
          {search === '' ? 'Every laptop has power.' : 'No laptop here uses such a type.'}
        </p>
      )}
      <List rows={rows} label="Each laptop's chain" onPick={(row) => onPick(laptops[Number(row)])}>
        {(row) => {
          const laptop = laptops[Number(row)];
          const connection = usage.ofLaptop.get(laptop);
          const chain = connection ? chainText(laptopsCase, connection, 40) : names[plugs[laptop]];
          const unplugged = bottleneck ? (
            <span class="stranded">✕ no power</span>
          ) : (
            <span>waiting</span>
          );
          return (
            <>
              <span class="who">{laptopTitle(laptopsCase, laptop)}</span>
              <span class="text" title={chain}>
                {chain}
              </span>
              {connection ? <span>✓ outlet {connection.outlet + 1}</span> : unplugged}
            </>
          );
        }}
      </List>
    </div>
  );
}
