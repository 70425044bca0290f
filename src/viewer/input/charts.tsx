// Lays out and draws the charts of an input. Nothing here needs a browser, so feedback is drawn by it too.
import { ticks } from 'd3-array';
import type { ComponentChildren, JSX } from 'preact';
import type { Span } from '../../base/text/span';
import { grouped } from '../../base/text/words';
import type { Chart, ChartKind, Mark, Series } from '../../format/charts';
import type { ChartedInput } from '../../judge/assignment/picture';
import { clamp } from '../numbers';
import type { Area, Size } from '../viewport';
import { drawGraph, type Drawn, type Marker, widthOf } from './graph';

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

/** The kind of chart that the user has chosen, by the id of a series. */
export type ChartChoices = Readonly<Record<string, string>>;

export interface ChartOptions {
  readonly room: Size;
  readonly caseIndex: number;
  readonly choices: ChartChoices;
  /** The selection in the text of the first input. */
  readonly selection?: Span;
}

const MARGIN = 10;
const LINE = 24;
const GAP = 14;
const SIDE_BY_SIDE_WIDTH = 480;
const LEAST_CHART_HEIGHT = 130;

export function chartOf({ id, charts }: Series, choices: ChartChoices): Chart {
  return charts.find(({ kind }) => kind === choices[id]) ?? charts[0];
}

/** `selected` has the places of the parts that the selection touches. */
export function drawInputs(
  inputs: readonly ChartedInput[],
  options: ChartOptions,
): Drawn & { readonly selected: readonly Area[] } {
  const { room, selection } = options;
  const isAcross = room.width >= SIDE_BY_SIDE_WIDTH;
  const [columns, rows] = isAcross ? [inputs.length, 1] : [1, inputs.length];
  const share = {
    width: room.width / columns - 2 * MARGIN,
    height: room.height / rows - 2 * MARGIN,
  };
  const selected: Area[] = [];
  const parts: JSX.Element[] = [];
  let [width, height] = [0, 0];

  for (const [side, input] of inputs.entries()) {
    const { heading, cases, changes = [] } = input;
    const { values = [], series = [] } =
      cases.at(Math.min(options.caseIndex, cases.length - 1)) ?? {};
    const origin = { x: (isAcross ? width : 0) + MARGIN, y: (isAcross ? 0 : height) + MARGIN };
    let top = origin.y;
    const mark: Marker = ({ start, end, title }, area, children, look = '') => {
      const touches = (span: Span): boolean => span.start < end && span.end > start;
      const isCursorOn = ({ start: at, end: to }: Span): boolean =>
        at === to && at >= start && at <= end - Number(end - start === 1 && look.includes('cell'));
      const isSelected =
        side === 0 && selection !== undefined && (touches(selection) || isCursorOn(selection));
      if (isSelected) selected.push({ ...area, x: area.x + origin.x, y: area.y + top });
      // A vertex has the text of its first use only, so a change there says nothing about it.
      const isChanged = look !== 'vertex' && changes.some(touches);
      return (
        <g
          class={['mark', look, isSelected && 'selected', isChanged && 'changed']
            .filter(Boolean)
            .join(' ')}
          data-span={side === 0 && start >= 0 ? `${start} ${end}` : undefined}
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

    if (heading) place(caption(heading, side === 0 ? 'fails' : 'passes'));
    if (values.length > 0) place(drawValues(values, share.width, mark));
    for (const [at, each] of series.entries()) {
      const chart = chartOf(each, options.choices);
      if (top > origin.y) top += GAP / 2;
      place(caption(each.title, 'title'));
      if (chart.note) place(caption(chart.note, 'soft'));
      const left = (origin.y + share.height - top + LINE + GAP) / (series.length - at) - LINE - GAP;
      place(
        drawChart(chart, { width: share.width, height: Math.max(LEAST_CHART_HEIGHT, left) }, mark),
      );
    }
    if (values.length + series.length === 0) place(caption('No values', 'soft'));
    [width, height] = [Math.max(width, origin.x + widest + MARGIN), Math.max(height, top + MARGIN)];
  }
  return { width, height, selected, element: <g class="charts">{parts}</g> };
}

function drawChart(chart: Chart, room: Size, mark: Marker): Drawn {
  switch (chart.kind) {
    case 'bars':
      return drawBars(chart, room, mark);
    case 'grid':
      return drawGrid(chart, room, mark);
    case 'points':
      return drawPoints(chart, room, mark);
    case 'intervals':
      return drawIntervals(chart, room, mark);
    case 'table':
      return drawTable(chart, mark);
    default:
      return drawGraph(chart, room, mark);
  }
}

function caption(text: string, look: string): Drawn {
  return {
    width: widthOf(text),
    height: LINE - 4,
    element: (
      <text class={`left ${look}`} y={13}>
        {text}
      </text>
    ),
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

function drawBars({ bars }: Chart<'bars'>, room: Size, mark: Marker): Drawn {
  const [least, most] = extentOf([0, ...bars.flatMap(({ low, high }) => [low, high])]);
  const labelWidth = Math.max(...bars.map(({ text }) => widthOf(text))) + 6;
  const isLabelled =
    bars[0].text !== '' &&
    (bars.length * labelWidth <= room.width || (bars.length <= 12 && labelWidth < 90));
  const left = isLabelled ? 0 : Math.max(widthOf(brief(least)), widthOf(brief(most))) + 8;
  const pitch = clamp((room.width - left) / bars.length, isLabelled ? labelWidth : 2, 48);
  const height = Math.min(room.height, 240);
  const yOf = scaleOf(
    [least, most],
    height - (least < 0 && isLabelled ? 38 : 22),
    isLabelled ? 18 : 8,
  );
  const width = left + pitch * bars.length;
  const indexWidth = widthOf(grouped(bars.at(-1)!.index));
  const every = Math.ceil((indexWidth + (pitch < 20 ? 24 : 4)) / pitch);
  const element = (
    <>
      {!isLabelled &&
        [...new Set([least, most])].map((value) => (
          <text class="soft end" x={left - 6} y={yOf(value) + 4}>
            {brief(value)}
          </text>
        ))}
      {bars.map((bar, at) => {
        const { low, high, text, index } = bar;
        const [x, middle] = [left + at * pitch, left + (at + 0.5) * pitch];
        const [top, bottom] = text
          ? [yOf(Math.max(0, high)), yOf(Math.min(0, low))]
          : [yOf(high), yOf(low)];
        const area = { x, y: 0, width: pitch, height };
        const hasIndex = at % every === 0 && middle + indexWidth / 2 <= width + MARGIN;
        return mark(
          bar,
          area,
          <>
            <rect class="reach" {...area} />
            <rect
              class="solid"
              x={x + pitch * 0.1}
              y={top - 1}
              width={pitch * 0.8}
              height={bottom - top + 2}
              rx={Math.min(3, pitch / 4)}
            />
            {isLabelled && (
              <text x={middle} y={low < 0 ? bottom + 15 : top - 5}>
                {text}
              </text>
            )}
            {hasIndex && (
              <text class="soft" x={middle} y={height - 4}>
                {grouped(index)}
              </text>
            )}
          </>,
          'bar',
        );
      })}
      <path class="axis" d={`M${left} ${yOf(0)}H${width}`} />
    </>
  );
  return { width, height, element };
}

/** Characters that mean an empty cell or a wall in most grids. */
const [BLANK, SOLID] = [/^[.0_ -]$/, /^[#1X*@]$/];

function drawGrid({ rows }: Chart<'grid'>, room: Size, mark: Marker): Drawn {
  const cells = rows.flat();
  const columns = Math.max(1, ...rows.map(({ length }) => length));
  const needed = Math.max(18, ...cells.map(({ text }) => widthOf(text) + 8));
  const fitting = Math.min(room.width / columns, room.height / rows.length);
  const isLabelled = cells.length <= 150 || (room.width / columns >= needed && fitting >= 18);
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
        `cell ${lookOf(cell.value)}`,
      );
    }),
  );
  return { width: columns * across + 1, height: rows.length * down + 1, element };
}

function drawPoints({ points }: Chart<'points'>, room: Size, mark: Marker): Drawn {
  const [xs, ys] = [extentOf(points.map(({ x }) => x)), extentOf(points.map(({ y }) => y))];
  const yTicks = ticksOf(ys, 5);
  const left = Math.max(...yTicks.map((tick) => widthOf(brief(tick)))) + 18;
  const inner = {
    width: Math.min(room.width, 640) - left - 34,
    height: Math.min(room.height, 420) - 48,
  };
  // One scale for both axes keeps the shape true, unless that would flatten it.
  const ratio = (xs[1] - xs[0]) / (ys[1] - ys[0]);
  if (ratio > 1 / 4 && ratio < 4)
    Object.assign(inner, {
      width: Math.min(inner.width, inner.height * ratio),
      height: Math.min(inner.height, inner.width / ratio),
    });
  const [xOf, yOf] = [scaleOf(xs, left, left + inner.width), scaleOf(ys, 18 + inner.height, 18)];
  const radius = points.length > 100 ? 2.5 : 5.5;
  const labelled: Area[] = [];
  const element = (
    <>
      {drawTicks(xs, xOf, 10, inner.height + 28)}
      {yTicks
        .filter((_, at) => inner.height >= 16 * yTicks.length || at % 2 === 0)
        .map((tick) => (
          <>
            <path class="rule" d={`M${left - 8} ${yOf(tick)}h${inner.width + 16}`} />
            <text class="soft end" x={left - 12} y={yOf(tick) + 4}>
              {brief(tick)}
            </text>
          </>
        ))}
      {points.map((point) => {
        const area = { x: xOf(point.x), y: yOf(point.y), width: widthOf(point.text), height: 14 };
        const isFree = (other: Area): boolean =>
          Math.abs(other.y - area.y) > 14 ||
          Math.abs(other.x - area.x) > Math.max(other.width, area.width) + 4;
        const hasLabel =
          point.text !== '' && points.length <= 30 && area.width < 34 && labelled.every(isFree);
        if (hasLabel) labelled.push(area);
        return mark(
          point,
          area,
          <>
            <circle class="reach" cx={area.x} cy={area.y} r={2.2 * radius} />
            <circle class="solid" cx={area.x} cy={area.y} r={radius} />
            {hasLabel && (
              <text class="left" x={area.x + 7} y={area.y - 5}>
                {point.text}
              </text>
            )}
          </>,
        );
      })}
    </>
  );
  return { width: left + inner.width + 34, height: inner.height + 48, element };
}

function drawIntervals({ intervals }: Chart<'intervals'>, room: Size, mark: Marker): Drawn {
  const extent = extentOf(intervals.flatMap(({ from, to }) => [from, to]));
  const pitch = clamp((room.height - 24) / intervals.length, intervals.length > 20 ? 7 : 18, 28);
  const isLabelled = pitch >= 16;
  const labelOf = ({ from, to, text }: (typeof intervals)[number]): string =>
    `${brief(from)} to ${brief(to)}${text && ` · ${text}`}`;
  const left = isLabelled ? Math.max(...intervals.map((each) => widthOf(labelOf(each)))) + 16 : 24;
  const width = clamp(room.width, left + 120, 640);
  const xOf = scaleOf(extent, left, width - 24);
  const bottom = pitch * intervals.length + 4;
  const element = (
    <>
      {drawTicks(extent, xOf, 0, bottom)}
      {intervals.map((interval, at) => {
        const area = { x: 0, y: at * pitch, width, height: pitch };
        const [from, to] = [xOf(interval.from), xOf(interval.to)];
        return mark(
          interval,
          area,
          <>
            <rect class="reach" {...area} />
            <rect
              class="solid"
              x={from - 2}
              y={area.y + pitch / 4}
              width={to - from + 4}
              height={pitch / 2}
              rx={pitch / 4}
            />
            {isLabelled && (
              <text class="end" x={left - 14} y={area.y + pitch / 2 + 4}>
                {labelOf(interval)}
              </text>
            )}
          </>,
        );
      })}
    </>
  );
  return { width, height: bottom + 20, element };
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

type Extent = readonly [least: number, most: number];

/** Upright rules at round values, numbered at their foot. */
function drawTicks(
  extent: Extent,
  xOf: (value: number) => number,
  top: number,
  bottom: number,
): JSX.Element[] {
  const widest = Math.max(...ticksOf(extent, 8).map((tick) => widthOf(brief(tick))));
  const most = clamp(Math.floor((xOf(extent[1]) - xOf(extent[0])) / (widest + 16)), 1, 8);
  return ticksOf(extent, most).map((tick) => (
    <>
      <path class="rule" d={`M${xOf(tick)} ${top}V${bottom}`} />
      <text class="soft" x={xOf(tick)} y={bottom + 15}>
        {brief(tick)}
      </text>
    </>
  ));
}

/** Whole steps between whole ends, as most inputs hold nothing else. */
function ticksOf([least, most]: Extent, count: number): number[] {
  return ticks(
    least,
    most,
    Number.isInteger(least) && Number.isInteger(most) ? clamp(most - least, 1, count) : count,
  );
}

function extentOf(values: readonly number[]): Extent {
  return [Math.min(...values), Math.max(...values)];
}

function scaleOf([least, most]: Extent, from: number, to: number): (value: number) => number {
  return (value) => from + (to - from) * (most > least ? (value - least) / (most - least) : 0.5);
}

function brief(value: number): string {
  return Math.abs(value) < 1e6
    ? String(Number(value.toPrecision(7)))
    : Number(value.toPrecision(4)).toExponential().replace('+', '');
}
