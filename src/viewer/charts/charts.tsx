// Lays out and draws the charts of an input. Nothing here needs a browser, so feedback is drawn by it too.
import { scaleLinear } from 'd3-scale';
import { once } from 'es-toolkit';
import type { ComponentChildren, JSX } from 'preact';
import { extentOf } from '../../base/lists';
import type { Range } from '../../base/text/lines';
import type { Span } from '../../base/text/span';
import type { Chart, ChartKind, Mark } from '../../format/chart-data';
import type { CaseCharts, Series } from '../../format/charts';
import type { ComparedInput } from '../../judge/assignment/picture';
import { clamp } from '../numbers';
import type { ChartChoices } from '../session/protocol';
import type { Area, Size } from '../viewport';
import { type Drawn, type Marker, widthOf } from './drawn';
import { drawGraph } from './graph';
import { drawBars, drawIntervals, drawPoints } from './plots';

export const CHART_NAMES: Record<ChartKind, string> = {
  bars: 'Bars',
  grid: 'Grid',
  graph: 'Graph',
  directed: 'Directed graph',
  tree: 'Tree',
  points: 'Points',
  intervals: 'Intervals',
  table: 'Table',
};

export interface ChartOptions {
  readonly room: Size;
  readonly caseIndex: number;
  readonly choices: ChartChoices;
  /** The selection in the text of the first input. */
  readonly selection?: Span;
  /** Whether the first input is the user's text, so that its parts can be picked. */
  readonly isOwn?: boolean;
  /** The inputs that share one scale, where they are not all drawn at once. */
  readonly compared?: readonly ComparedInput[];
}

const MARGIN = 8;
const LINE = 24;
const GAP = 14;
/** Between two inputs or lists that stand side by side. */
const APART = 16;
const LEAST_CHART_HEIGHT = 90;
/** About what stands above a chart: a row of values and a title. */
const HEADING = 2 * LINE + GAP;

type SelectedPart = Area & Pick<Mark, 'title'>;

export function chartOf({ id, charts }: Series, choices: ChartChoices): Chart {
  return charts.find(({ kind }) => kind === choices[id]) ?? charts[0];
}

export function caseOf({ cases }: ComparedInput, index: number): (CaseCharts & Range) | undefined {
  return cases.at(Math.min(index, cases.length - 1));
}

interface DrawnInputs extends Drawn {
  /** The parts that the selection touches. */
  readonly selected: readonly SelectedPart[];
}

/** Two inputs, or the lists of one, stand side by side or one above the other, whichever fits the room better. */
export function drawInputs(inputs: readonly ComparedInput[], options: ChartOptions): DrawnInputs {
  if (inputs.length === 0) return { width: 1, height: 1, selected: [], element: undefined };
  const { room, caseIndex, compared = inputs } = options;
  const overflowOf = ({ width, height }: Size): number =>
    Math.max(1, width / room.width, height / room.height);
  const isAlone = inputs.length === 1;
  const draw = (panels: readonly ComparedInput[], isAcross: boolean): DrawnInputs => {
    const { length } = panels;
    const share = isAcross
      ? { width: (room.width - (length - 1) * APART) / length, height: room.height }
      : { width: room.width, height: room.height / length };
    const drawn = panels.map((panel, at) =>
      drawInput(panel, {
        ...options,
        room: share,
        compared,
        ...(!isAlone && at > 0 && { selection: undefined, isOwn: false }),
      }),
    );
    return joined(drawn, isAcross);
  };

  const panels = isAlone ? listsOf(inputs[0], caseIndex) : inputs;
  const across = once(() => draw(panels, true));
  if (!isAlone && room.width > room.height && overflowOf(across()) === 1) return across();
  const down = draw(inputs, false);
  if (panels.length < 2 || overflowOf(down) === 1) return down;
  return overflowOf(across()) < overflowOf(down) ? across() : down;
}

/** An input for each list of a case, with the values that stand before that list. The last has the rest too. */
function listsOf(input: ComparedInput, caseIndex: number): ComparedInput[] {
  const whole = caseOf(input, caseIndex);
  if (!whole || input.passes !== undefined) return [input];
  const { values, series } = whole;
  const ownerOf = ({ start }: Mark): Series | undefined =>
    series.find((each) => start <= each.start) ?? series.at(-1);
  return series.map((each) => ({
    ...input,
    cases: [
      { ...whole, series: [each], values: values.filter((value) => ownerOf(value) === each) },
    ],
  }));
}

/** In a row or a column, with a rule between each two. */
function joined(panels: readonly DrawnInputs[], isAcross: boolean): DrawnInputs {
  let x = 0;
  let y = 0;
  const placed = panels.map((panel) => {
    const place = { ...panel, x, y };
    if (isAcross) x += panel.width + APART;
    else y += panel.height;
    return place;
  });
  const width = Math.max(...placed.map((panel) => panel.x + panel.width));
  const height = Math.max(...placed.map((panel) => panel.y + panel.height));
  const rule = isAcross
    ? `M${-APART / 2} ${MARGIN}V${height - MARGIN}`
    : `M${MARGIN} 0H${width - MARGIN}`;
  const selected = placed.flatMap((panel) =>
    panel.selected.map((part) => ({ ...part, x: part.x + panel.x, y: part.y + panel.y })),
  );
  const element = (
    <g class="charts">
      {placed.map((panel, at) => (
        <g transform={`translate(${panel.x} ${panel.y})`}>
          {at > 0 && <path class="rule" d={rule} />}
          {panel.element}
        </g>
      ))}
    </g>
  );
  return { width, height, selected, element };
}

/** One case of one input: its values and its charts from the top down, in the order of the text. */
function drawInput(input: ComparedInput, options: ChartOptions): DrawnInputs {
  const { caseIndex, choices, compared = [] } = options;
  const room = { width: options.room.width - 2 * MARGIN, height: options.room.height - MARGIN };
  const { values = [], series = [] } = caseOf(input, caseIndex) ?? {};
  const parts: JSX.Element[] = [];
  const selected: SelectedPart[] = [];
  let top = MARGIN;
  let widest = 0;
  const mark = markerOf(input, options, (part) =>
    selected.push({ ...part, x: part.x + MARGIN, y: part.y + top }),
  );
  function place({ width, height, element }: Drawn): void {
    parts.push(<g transform={`translate(${MARGIN} ${top})`}>{element}</g>);
    widest = Math.max(widest, width);
    top += height;
  }
  const valuesBetween = (after: number, upTo: number): Mark[] =>
    values.filter(({ start }) => start > after && start <= upTo);
  function placeValues(after: number, upTo: number): void {
    const some = valuesBetween(after, upTo);
    if (some.length === 0) return;
    if (after >= 0) top += GAP;
    place(drawValues(some, room.width, mark));
  }

  if (input.passes !== undefined)
    place(
      input.passes ? caption('✓ Right on this', 'passes') : caption('✕ Fails on this', 'fails'),
    );
  for (const [at, each] of series.entries()) {
    const chart = chartOf(each, choices);
    const peers = compared
      .flatMap(
        (other) => caseOf(other, caseIndex)?.series.find(({ id }) => id === each.id)?.charts ?? [],
      )
      .filter(({ kind }) => kind === chart.kind);
    placeValues(at > 0 ? series[at - 1].start : -1, each.start);
    if (top > MARGIN) top += GAP / 2;
    place(caption(chart.title, 'title', room.width));
    if (chart.note) place(caption(chart.note, 'soft', room.width));
    const trailing = valuesBetween(series.at(-1)!.start, Infinity).length > 0 ? LINE + GAP + 2 : 0;
    const left = (room.height - trailing - top + HEADING) / (series.length - at) - HEADING;
    place(
      drawChart(
        chart,
        peers,
        { width: room.width, height: Math.max(LEAST_CHART_HEIGHT, left) },
        mark,
      ),
    );
  }
  placeValues(series.at(-1)?.start ?? -1, Infinity);
  if (values.length + series.length === 0) place(caption('No values', 'soft'));
  return { width: widest + 2 * MARGIN, height: top + MARGIN, selected, element: parts };
}

function markerOf(
  { changes = [] }: ComparedInput,
  { selection, isOwn }: ChartOptions,
  onSelected: (part: SelectedPart) => void,
): Marker {
  return ({ start, end, title }, area, children, look = '') => {
    const touches = (span: Span): boolean => span.start < end && span.end > start;
    // A cursor just after a value is on it, unless the next cell of a grid starts there.
    const last = end - start === 1 && look.includes('tile') ? start : end;
    const isCursorOn = (span: Span): boolean =>
      span.start === span.end && span.start >= start && span.start <= last;
    const isSelected = selection !== undefined && (touches(selection) || isCursorOn(selection));
    if (isSelected) onSelected({ ...area, title });
    // A vertex has the text of its first use only, so a change there says nothing about it.
    const isChanged = look !== 'vertex' && changes.some(touches);
    return (
      <g
        class={['mark', look, isSelected && 'selected', isChanged && 'changed']
          .filter(Boolean)
          .join(' ')}
        data-span={isOwn && start >= 0 ? `${start} ${end}` : undefined}
      >
        <title>{title}</title>
        {children}
      </g>
    );
  };
}

/** `peers` are the charts that are compared, this one included. They share their scales and colours. */
function drawChart(chart: Chart, peers: readonly Chart[], room: Size, mark: Marker): Drawn {
  switch (chart.kind) {
    case 'bars':
      return drawBars(chart, peers as Chart<'bars'>[], room, mark);
    case 'grid':
      return drawGrid(chart, peers as Chart<'grid'>[], room, mark);
    case 'points':
      return drawPoints(chart, peers as Chart<'points'>[], room, mark);
    case 'intervals':
      return drawIntervals(chart, peers as Chart<'intervals'>[], room, mark);
    case 'table':
      return drawTable(chart, room, mark);
    default:
      return drawGraph(chart, room, mark, peers as (typeof chart)[]);
  }
}

function caption(text: string, look: string, room = Infinity): Drawn {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const fits = lines.length > 0 && widthOf(`${lines.at(-1)} ${word}`) <= room;
    lines.push(fits ? `${lines.pop()} ${word}` : word);
  }
  return {
    width: Math.max(...lines.map(widthOf)),
    height: 4 + 16 * lines.length,
    element: lines.map((line, at) => (
      <text class={`left ${look}`} y={13 + 16 * at}>
        {line}
      </text>
    )),
  };
}

function boxed(area: Area, text: ComponentChildren, radius = 4): JSX.Element {
  return (
    <>
      <rect class="body" {...area} rx={radius} />
      {text && (
        <text x={area.x + area.width / 2} y={area.y + area.height / 2 + 4.3}>
          {text}
        </text>
      )}
    </>
  );
}

function drawValues(values: readonly Mark[], room: number, mark: Marker): Drawn {
  let x = 0;
  let y = 0;
  let width = 0;
  const element = values.map((value) => {
    const size = { width: widthOf(value.text) + 14, height: LINE };
    if (x > 0 && x + size.width > room) {
      x = 0;
      y += LINE + 4;
    }
    const area = { x, y, ...size };
    width = Math.max(width, x + size.width);
    x += size.width + 6;
    return mark(value, area, boxed(area, value.text, LINE / 2), 'value');
  });
  return { width, height: y + LINE + 2, element };
}

/** Characters that mean an empty cell or a wall in most grids. */
const BLANK = /^[.0_ -]$/;
const SOLID = /^[#1X*@]$/;

export function drawGrid(
  { rows }: Chart<'grid'>,
  peers: readonly Chart<'grid'>[],
  room: Size,
  mark: Marker,
): Drawn {
  const cells = peers.flatMap((peer) => peer.rows.flat());
  const columns = Math.max(1, ...rows.map(({ length }) => length));
  const needed = Math.max(18, ...cells.map(({ text }) => widthOf(text) + 8));
  const fitting = Math.min((room.width - 1) / columns, (room.height - 1) / rows.length);
  const isLabelled =
    cells.length <= 150 * peers.length || (room.width / columns >= needed && fitting >= 18);
  const down = clamp(fitting, isLabelled ? 17 : 5, 36);
  const across = isLabelled ? Math.max(down, needed) : down;
  const shareOf = scaleLinear(
    extentOf(cells.flatMap(({ value }) => (typeof value === 'number' ? value : []))),
    [0, 6],
  );
  const others = [...new Set(cells.map(({ text }) => text))]
    .filter((text) => !BLANK.test(text) && !SOLID.test(text))
    .sort();
  function lookOf(value: number | string): string {
    if (typeof value === 'number') return `heat-${Math.round(shareOf(value))}`;
    if (BLANK.test(value)) return 'blank';
    return SOLID.test(value) ? 'wall' : `hue-${others.indexOf(value) % 6}`;
  }
  const element = rows.map((row, y) =>
    row.map((cell, x) => {
      const area = {
        x: x * across + 1,
        y: y * down + 1,
        width: across - Math.min(2, down / 10),
        height: down - Math.min(2, down / 10),
      };
      return mark(
        cell,
        area,
        boxed(area, isLabelled && cell.text, down / 9),
        `tile ${lookOf(cell.value)}`,
      );
    }),
  );
  return { width: columns * across + 1, height: rows.length * down + 1, element };
}

function drawTable({ columns, rows }: Chart<'table'>, room: Size, mark: Marker): Drawn {
  const lefts = [widthOf(String(rows.length)) + 10];
  for (let at = 0; rows.some(({ length }) => at < length); at++) {
    const texts = [columns.at(at), ...rows.map((row) => row.at(at)?.text)];
    lefts.push(lefts[at] + Math.max(...texts.map((text = '') => widthOf(text))) + 20);
  }
  const top = columns.some(Boolean) ? 20 : 2;
  const pitch = clamp((room.height - top) / rows.length, 17, LINE);
  const element = (
    <>
      {columns.map((name, at) => (
        <text class="soft" x={(lefts[at] + lefts[at + 1]) / 2} y={13}>
          {name}
        </text>
      ))}
      {rows.map((row, y) => (
        <>
          <text class="soft end" x={lefts[0] - 8} y={top + (y + 0.5) * pitch + 3}>
            {y + 1}
          </text>
          {row.map((cell, at) => {
            const area = {
              x: lefts[at],
              y: top + y * pitch,
              width: lefts[at + 1] - lefts[at] - 2,
              height: pitch - 2,
            };
            return mark(cell, area, boxed(area, cell.text), 'entry');
          })}
        </>
      ))}
    </>
  );
  return { width: lefts.at(-1)!, height: top + rows.length * pitch, element };
}
