// Draws the charts that have axes: bars, points and intervals.
import { type ScaleLinear, scaleLinear } from 'd3-scale';
import type { JSX } from 'preact';
import { extentOf } from '../../base/lists';
import { grouped } from '../../base/text/words';
import type { Chart } from '../../format/chart-data';
import { clamp } from '../numbers';
import type { Area, Point, Size } from '../viewport';
import { type Drawn, type Marker, widthOf } from './drawn';

type Bar = Chart<'bars'>['bars'][number];

interface BarAxes {
  readonly yOf: ScaleLinear<number, number>;
  readonly height: number;
  readonly pitch: number;
  /** Each bar has its value on it, so the axis needs no numbers. */
  readonly isLabelled: boolean;
}

export function drawBars(
  { bars }: Chart<'bars'>,
  peers: readonly Chart<'bars'>[],
  room: Size,
  mark: Marker,
): Drawn {
  const [least, most] = extentOf([
    0,
    ...peers.flatMap((peer) => peer.bars.flatMap(({ low, high }) => [low, high])),
  ]);
  const labelWidth = Math.max(...bars.map(({ text }) => widthOf(text))) + 4;
  const isLabelled = bars[0].text !== '' && bars.length * labelWidth <= room.width;
  const yTicks = isLabelled ? [] : ticksOf([least, most], room.height < 180 ? 2 : 4);
  const left = Math.max(0, ...yTicks.map((tick) => widthOf(brief(tick)) + 8));
  const indexWidth = widthOf(grouped(bars.at(-1)!.index));
  const overhang = isLabelled ? 0 : indexWidth / 2;
  const pitch = clamp(
    (room.width - left - overhang) / bars.length,
    isLabelled ? labelWidth : 2,
    48,
  );
  const tallest = isLabelled ? 240 : 320;
  const height = Math.min(room.height, most === least ? 60 : tallest);
  const foot = least < 0 && isLabelled ? 38 : 22;
  const axes = {
    yOf: scaleLinear([least, most], [height - foot, isLabelled ? 18 : 8]),
    height,
    pitch,
    isLabelled,
  };
  const width = left + pitch * bars.length;
  const every =
    [1, 2, 5, 10, 20, 50].find((by) => by * pitch >= indexWidth + (pitch < 20 ? 12 : 4)) ?? 100;

  const element = (
    <>
      {drawLevels(yTicks, axes.yOf, left, width)}
      {bars.map((bar, at) => {
        const area = { x: left + at * pitch, y: 0, width: pitch, height };
        const hasIndex = (bar.text ? bar.index : at + 1) % every === 0;
        return mark(bar, area, drawBar(bar, area, axes, hasIndex), 'bar');
      })}
      <path class="axis" d={`M${left} ${axes.yOf(0)}H${width}`} />
    </>
  );
  return { width: width + overhang, height, element };
}

/** One value stands on the axis. A bar for several floats between the least and the greatest. */
function drawBar(
  { low, high, text, index }: Bar,
  area: Area,
  { yOf, height, pitch, isLabelled }: BarAxes,
  hasIndex: boolean,
): JSX.Element {
  const top = yOf(text ? Math.max(0, high) : high);
  const bottom = yOf(text ? Math.min(0, low) : low);
  const middle = area.x + pitch / 2;
  return (
    <>
      <rect class="reach" {...area} />
      <rect
        class="solid"
        x={area.x + pitch * 0.1}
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
    </>
  );
}

export function drawPoints(
  { points }: Chart<'points'>,
  peers: readonly Chart<'points'>[],
  room: Size,
  mark: Marker,
): Drawn {
  const all = peers.flatMap((peer) => peer.points);
  const xs = extentOf(all.map(({ x }) => x));
  const ys = extentOf(all.map(({ y }) => y));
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
  const xOf = scaleLinear(xs, [left, left + inner.width]);
  const yOf = scaleLinear(ys, [18 + inner.height, 18]);

  const element = (
    <>
      {drawTicks(xs, xOf, 10, inner.height + 28)}
      {drawLevels(
        yTicks.filter((_, at) => inner.height >= 16 * yTicks.length || at % 2 === 0),
        yOf,
        left - 8,
        left + inner.width + 8,
      )}
      {drawDots(points, (point) => ({ x: xOf(point.x), y: yOf(point.y) }), mark)}
    </>
  );
  return { width: left + inner.width + 34, height: inner.height + 48, element };
}

function drawDots(
  points: Chart<'points'>['points'],
  placeOf: (point: Point) => Point,
  mark: Marker,
): JSX.Element[] {
  const radius = points.length > 100 ? 2.5 : 5.5;
  const labelled: Area[] = [];
  return points.map((point) => {
    const area = { ...placeOf(point), width: widthOf(point.text), height: 14 };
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
  });
}

export function drawIntervals(
  { intervals }: Chart<'intervals'>,
  peers: readonly Chart<'intervals'>[],
  room: Size,
  mark: Marker,
): Drawn {
  const all = peers.flatMap((peer) => peer.intervals);
  const extent = extentOf(all.flatMap(({ from, to }) => [from, to]));
  const longest = Math.max(...peers.map((peer) => peer.intervals.length));
  const pitch = clamp((room.height - 24) / longest, longest > 20 ? 7 : 16, 28);
  const isLabelled = pitch >= 16;
  const labelOf = ({ from, to, text }: (typeof intervals)[number]): string =>
    `${brief(from)} to ${brief(to)}${text && ` · ${text}`}`;
  const left = isLabelled ? Math.max(...all.map((each) => widthOf(labelOf(each)))) + 16 : 24;
  const width = clamp(room.width, left + 120, 640);
  const xOf = scaleLinear(extent, [left, width - 24]);
  const bottom = pitch * intervals.length + 4;
  const element = (
    <>
      {drawTicks(extent, xOf, 0, bottom)}
      {intervals.map((interval, at) => {
        const area = { x: 0, y: at * pitch, width, height: pitch };
        const from = xOf(interval.from);
        const to = xOf(interval.to);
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

type Extent = readonly [least: number, most: number];

/** Level rules, numbered at their left. */
function drawLevels(
  values: readonly number[],
  yOf: (value: number) => number,
  left: number,
  right: number,
): JSX.Element[] {
  return values.map((value) => (
    <>
      <path class="rule" d={`M${left} ${yOf(value)}H${right}`} />
      <text class="soft end" x={left - 5} y={yOf(value) + 4}>
        {brief(value)}
      </text>
    </>
  ));
}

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
  return scaleLinear([least, most], [0, 1]).ticks(
    Number.isInteger(least) && Number.isInteger(most) ? clamp(most - least, 1, count) : count,
  );
}

function brief(value: number): string {
  return Math.abs(value) < 1e6
    ? String(Number(value.toPrecision(7)))
    : Number(value.toPrecision(4)).toExponential().replace('+', '');
}
