// Lays out and draws the charts of an input. Nothing here needs a browser, so feedback is drawn by it too.
import type { ComponentChildren, JSX } from 'preact';
import { extentOf } from '../../base/lists';
import type { Span } from '../../base/text/span';
import type { CaseCharts, Chart, ChartKind, Mark, Series } from '../../format/charts';
import type { ComparedInput } from '../../judge/assignment/picture';
import { clamp } from '../numbers';
import type { ChartChoices } from '../session/protocol';
import type { Area, Size } from '../viewport';
import { drawGraph, type Drawn, type Marker, widthOf } from './graph';
import { drawBars, drawIntervals, drawPoints, scaleOf } from './plots';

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

const MARGIN = 10;
const LINE = 24;
const GAP = 14;
/** Between two inputs that stand side by side. */
const APART = 16;
/** From this width on, they stand side by side even if that does not fit. */
const SIDE_BY_SIDE_WIDTH = 420;
const LEAST_CHART_HEIGHT = 120;
/** About what stands above a chart: a row of values and a title. */
const HEADING = 2 * LINE + GAP;

type SelectedPart = Area & Pick<Mark, 'title'>;

export function chartOf({ id, charts }: Series, choices: ChartChoices): Chart {
  return charts.find(({ kind }) => kind === choices[id]) ?? charts[0];
}

export function caseOf({ cases }: ComparedInput, index: number): CaseCharts | undefined {
  return cases.at(Math.min(index, cases.length - 1));
}

interface DrawnInputs extends Drawn {
  /** The parts that the selection touches. */
  readonly selected: readonly SelectedPart[];
}

export function drawInputs(inputs: readonly ComparedInput[], options: ChartOptions): DrawnInputs {
  const { width } = options.room;
  const across = arranged(inputs, options, true);
  const suits = inputs.length === 1 || width >= SIDE_BY_SIDE_WIDTH || across.width <= width;
  return suits ? across : arranged(inputs, options, false);
}

function arranged(
  inputs: readonly ComparedInput[],
  options: ChartOptions,
  isAcross: boolean,
): DrawnInputs {
  const { room, selection, compared = inputs } = options;
  const [columns, rows] = isAcross ? [inputs.length, 1] : [1, inputs.length];
  const share = {
    width: (room.width - (columns - 1) * APART) / columns - 2 * MARGIN,
    height: room.height / rows - 2 * MARGIN,
  };
  const selected: SelectedPart[] = [];
  const parts: JSX.Element[] = [];
  let [width, height] = [0, 0];

  for (const [side, input] of inputs.entries()) {
    const { passes, changes = [] } = input;
    const { values = [], series = [] } = caseOf(input, options.caseIndex) ?? {};
    const origin = {
      x: (isAcross ? width + side * APART : 0) + MARGIN,
      y: (isAcross ? 0 : height) + MARGIN,
    };
    let top = origin.y;
    const mark: Marker = ({ start, end, title }, area, children, look = '') => {
      const touches = (span: Span): boolean => span.start < end && span.end > start;
      const isCursorOn = ({ start: at, end: to }: Span): boolean =>
        at === to && at >= start && at <= end - Number(end - start === 1 && look.includes('tile'));
      const isSelected =
        side === 0 && selection !== undefined && (touches(selection) || isCursorOn(selection));
      if (isSelected) selected.push({ ...area, title, x: area.x + origin.x, y: area.y + top });
      // A vertex has the text of its first use only, so a change there says nothing about it.
      const isChanged = look !== 'vertex' && changes.some(touches);
      return (
        <g
          class={['mark', look, isSelected && 'selected', isChanged && 'changed']
            .filter(Boolean)
            .join(' ')}
          data-span={options.isOwn && side === 0 && start >= 0 ? `${start} ${end}` : undefined}
        >
          <title>{title}</title>
          {children}
        </g>
      );
    };
    let widest = 0;
    const place = ({ width, height, element }: Drawn): void => {
      parts.push(<g transform={`translate(${origin.x} ${top})`}>{element}</g>);
      [widest, top] = [Math.max(widest, width), top + height];
    };

    if (side > 0)
      parts.push(
        <path
          class="rule"
          d={
            isAcross
              ? `M${width + APART / 2} ${MARGIN}V${height - MARGIN}`
              : `M${MARGIN} ${height}H${width - MARGIN}`
          }
        />,
      );
    if (passes !== undefined)
      place(passes ? caption('✓ Right on this', 'passes') : caption('✕ Fails on this', 'fails'));
    const placeValues = (after: number, upTo: number): void => {
      const some = values.filter(({ start }) => start > after && start <= upTo);
      if (some.length === 0) return;
      if (after >= 0) top += GAP;
      place(drawValues(some, share.width, mark));
    };
    for (const [at, each] of series.entries()) {
      const chart = chartOf(each, options.choices);
      const peers = compared.flatMap(
        (other) =>
          caseOf(other, options.caseIndex)
            ?.series.at(at)
            ?.charts.filter(({ kind }) => kind === chart.kind) ?? [],
      );
      placeValues(at > 0 ? series[at - 1].start : -1, each.start);
      if (top > origin.y) top += GAP / 2;
      place(caption(each.title, 'title', share.width));
      if (chart.note) place(caption(chart.note, 'soft', share.width));
      const left = (origin.y + share.height - top + HEADING) / (series.length - at) - HEADING;
      const chartRoom = { width: share.width, height: Math.max(LEAST_CHART_HEIGHT, left) };
      place(drawChart(chart, peers, chartRoom, mark));
    }
    placeValues(series.at(-1)?.start ?? -1, Infinity);
    if (values.length + series.length === 0) place(caption('No values', 'soft'));
    [width, height] = [Math.max(width, origin.x + widest + MARGIN), Math.max(height, top + MARGIN)];
  }
  return { width, height, selected, element: <g class="charts">{parts}</g> };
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
      return drawTable(chart, mark);
    default:
      return drawGraph(chart, room, mark);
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
  let [x, y, width] = [0, 0, 0];
  const element = values.map((value) => {
    const size = { width: widthOf(value.text) + 14, height: LINE };
    if (x > 0 && x + size.width > room) [x, y] = [0, y + LINE + 4];
    const area = { x, y, ...size };
    width = Math.max(width, x + size.width);
    x += size.width + 6;
    return mark(value, area, boxed(area, value.text, LINE / 2), 'value');
  });
  return { width, height: y + LINE + 2, element };
}

/** Characters that mean an empty cell or a wall in most grids. */
const [BLANK, SOLID] = [/^[.0_ -]$/, /^[#1X*@]$/];

function drawGrid(
  { rows }: Chart<'grid'>,
  peers: readonly Chart<'grid'>[],
  room: Size,
  mark: Marker,
): Drawn {
  const cells = peers.flatMap((peer) => peer.rows.flat());
  const columns = Math.max(1, ...rows.map(({ length }) => length));
  const needed = Math.max(18, ...cells.map(({ text }) => widthOf(text) + 8));
  const fitting = Math.min(room.width / columns, room.height / rows.length);
  const isLabelled =
    cells.length <= 150 * peers.length || (room.width / columns >= needed && fitting >= 18);
  const down = clamp(fitting, isLabelled ? 20 : 5, 36);
  const across = isLabelled ? Math.max(down, needed) : down;
  const shareOf = scaleOf(
    extentOf(cells.flatMap(({ value }) => (typeof value === 'number' ? value : []))),
    0,
    6,
  );
  const others = [...new Set(cells.map(({ text }) => text))]
    .filter((text) => !BLANK.test(text) && !SOLID.test(text))
    .sort();
  const lookOf = (value: number | string): string =>
    typeof value === 'number'
      ? `heat-${Math.round(shareOf(value))}`
      : BLANK.test(value)
        ? 'blank'
        : SOLID.test(value)
          ? 'wall'
          : `hue-${others.indexOf(value) % 6}`;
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

function drawTable({ columns, rows }: Chart<'table'>, mark: Marker): Drawn {
  const lefts = [widthOf(String(rows.length)) + 10];
  for (let at = 0; rows.some(({ length }) => at < length); at++) {
    const texts = [columns.at(at), ...rows.map((row) => row.at(at)?.text)];
    lefts.push(lefts[at] + Math.max(...texts.map((text = '') => widthOf(text))) + 20);
  }
  const top = columns.some(Boolean) ? 20 : 2;
  const element = (
    <>
      {columns.map((name, at) => (
        <text class="soft" x={(lefts[at] + lefts[at + 1]) / 2} y={13}>
          {name}
        </text>
      ))}
      {rows.map((row, y) => (
        <>
          <text class="soft end" x={lefts[0] - 8} y={top + y * LINE + 15}>
            {y + 1}
          </text>
          {row.map((cell, at) => {
            const area = {
              x: lefts[at],
              y: top + y * LINE,
              width: lefts[at + 1] - lefts[at] - 2,
              height: LINE - 2,
            };
            return mark(cell, area, boxed(area, cell.text), 'entry');
          })}
        </>
      ))}
    </>
  );
  return { width: lefts.at(-1)!, height: top + rows.length * LINE, element };
}
