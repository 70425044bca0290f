// The input's graph or grid, with the variables that are tied to it.
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Mark } from '../../format/chart-data';
import type { RunState } from '../../judge/trace/recording';
import {
  type Board,
  entriesOf,
  type Role,
  siteIn,
  siteNamed,
  sitesOf,
} from '../../judge/trace/ties';
import { bareTextOf, itemsOf, valueNamed } from '../../judge/trace/values';
import { Canvas } from '../canvas';
import { drawGrid } from '../charts/charts';
import { type Marker, widthOf } from '../charts/drawn';
import { drawGraph } from '../charts/graph';
import type { Moment } from '../session/run-trace';
import { type Area, useCanvasViewport } from '../viewport';

/** By variable. The user may have taken a role away. */
export type Roles = Readonly<Record<string, Role | 'none'>>;

/** Around a graph, for what stands above and below its nodes. */
const MARGIN = { x: 24, y: 22 };
/** What programs take for infinity. */
const HUGE = /^(\d{10,}|9{9}|inf|Infinity|.*e\+\d+)$/;
const UNSET = /^(-1|false|null|∞|\?|)$/;
const LIGHT_COLOURS = 3;

interface Site {
  readonly label: string;
  readonly lights: readonly string[];
  readonly isOutlined: boolean;
  readonly isChanged: boolean;
}

interface BoardProps {
  readonly board: Board;
  readonly roles: Roles;
  readonly moment: Moment;
  readonly step: number;
}

export function BoardView({ board, roles, moment, step }: BoardProps): JSX.Element {
  const view = useCanvasViewport();
  const { chart } = board;
  const isGrid = chart.kind === 'grid';
  const siteOf = useMemo(() => {
    const marks: readonly Mark[] = isGrid ? chart.rows.flat() : chart.vertices;
    return new Map(sitesOf(board).map((site, at) => [marks[at], site]));
  }, [board]);
  const named = (role: Role): string[] =>
    Object.keys(roles).filter(
      (name) => roles[name] === role && valueNamed(moment.state, name) !== undefined,
    );
  const isSpent = (name: string): boolean => step > (board.lastUses[name] ?? Infinity);
  const describe = describerOf(board, moment, (role) =>
    named(role).filter((name) => role !== 'lights' || !isSpent(name)),
  );

  const mark: Marker = (part, area, shapes, look = '') => {
    const site = siteOf.has(part) ? describe(siteOf.get(part)!) : undefined;
    const looks = [
      site?.lights.length && lookOfLight(site.lights[0], roles),
      site?.isOutlined && 'outlined',
      site?.isChanged && 'just-set',
      site && !UNSET.test(site.label) && !(isGrid && site.label === '0') && 'reached',
    ];
    return (
      <g class={['mark', look, ...looks].filter(Boolean).join(' ')}>
        <title>{[part.title, ...(site?.lights ?? [])].join(' · ')}</title>
        {site && isGrid ? cellOf(site, area, part.text) : shapes}
        {site && !isGrid && besideNode(site, area)}
      </g>
    );
  };
  const margin = isGrid ? { x: 6, y: 4 } : MARGIN;
  const room = { width: view.width - 2 * margin.x, height: view.height - 2 * margin.y };
  const drawn =
    room.width > 0 &&
    (isGrid ? drawGrid(chart, [chart], room, mark) : drawGraph(chart, room, mark));
  return (
    <div class="board">
      <Canvas
        view={view}
        label={chart.title}
        drawing={
          drawn
            ? { width: drawn.width + 2 * margin.x, height: drawn.height + 2 * margin.y }
            : undefined
        }
        caption={<Key board={board} roles={roles} />}
      >
        <g class="charts" transform={`translate(${margin.x} ${margin.y})`}>
          {drawn && drawn.element}
        </g>
      </Canvas>
    </div>
  );
}

/** It names variables that are out of scope too, so that its height stays the same. */
function Key({ board, roles }: { board: Board; roles: Roles }): JSX.Element {
  const { chart, columns, shift } = board;
  const namesOf = (role: Role): string[] =>
    Object.keys(roles).filter((name) => roles[name] === role);
  // A node that is lit has the name above it.
  const lights = chart.kind === 'grid' ? namesOf('lights') : [];
  return (
    <>
      {(['labels', 'outlines'] as const)
        .filter((role) => namesOf(role).length > 0)
        .map((role) => (
          <span key={role} class={`key ${role}`}>
            {namesOf(role).join(', ')}
          </span>
        ))}
      {lights.map((name) => (
        <span key={name} class={`key ${lookOfLight(name, roles)}`}>
          {Object.hasOwn(columns, name) ? `(${name}, ${columns[name]})` : name}
        </span>
      ))}
      {shift < 0 && <div>Its node 0 is drawn as 1.</div>}
    </>
  );
}

function lookOfLight(name: string, roles: Roles): string {
  const lights = Object.keys(roles).filter((each) => roles[each] === 'lights');
  return `lit light-${lights.indexOf(name) % LIGHT_COLOURS}`;
}

function describerOf(
  board: Board,
  { state, before = state }: Moment,
  named: (role: Role) => string[],
): (site: string) => Site {
  const labelsIn = (each: RunState): ((site: string) => string) => {
    const tables = named('labels').map((name) => entriesOf(valueNamed(each, name), board));
    return (site) =>
      tables
        .map((table) => bareTextOf(table.get(site)).replace(HUGE, '∞'))
        .map((text) => (tables.length > 1 ? text.replace('true', '✓').replace('false', '') : text))
        .filter(Boolean)
        .join(' ');
  };
  const [labelOf, oldLabelOf] = [state, before].map(labelsIn);
  const outlined = new Set(
    named('outlines').flatMap((name) =>
      itemsOf(valueNamed(state, name)).map((item) => siteIn(item, board)),
    ),
  );
  const lights = named('lights').map((name) => ({ name, site: siteNamed(state, name, board) }));
  return (site) => ({
    label: labelOf(site),
    isChanged: labelOf(site) !== oldLabelOf(site) && state.depth === before.depth,
    isOutlined: outlined.has(site),
    lights: lights.filter((light) => light.site === site).map(({ name }) => name),
  });
}

function besideNode({ label, lights, isOutlined }: Site, { x, y }: Area): JSX.Element {
  const text = label.replace('true', '✓').replace('false', '');
  const width = widthOf(text) + 8;
  return (
    <>
      {isOutlined && <circle class="ring" cx={x} cy={y} r={17} />}
      {text && (
        <g class="site-value">
          <rect x={x - width / 2} y={y + 13} width={width} height={16} rx={8} />
          <text x={x} y={y + 25.3}>
            {text}
          </text>
        </g>
      )}
      <text class="light" x={x} y={y - 20}>
        {lights.join(', ')}
      </text>
    </>
  );
}

/** A value takes the place of the cell's own character, once it is set. */
function cellOf({ label }: Site, area: Area, own: string): JSX.Element {
  const text = UNSET.test(label) || label === '0' ? own : label.replace('true', '✓');
  return (
    <>
      <rect class="body" {...area} rx={area.height / 9} />
      {widthOf(text) <= area.width && area.height >= 14 && (
        <text x={area.x + area.width / 2} y={area.y + area.height / 2 + 4.3}>
          {text}
        </text>
      )}
    </>
  );
}
