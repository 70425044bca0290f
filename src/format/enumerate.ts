// Every tiny input of a format, the tiniest first. A fault that needs one exact input is found this way.
import { buildGraph, type GraphRequest } from './construct';
import type { Edge } from './structures';
import type { Format } from './syntax';
import { type Chooser, clamp, nthSimplest, type ValueRequest } from './chooser';
import { writeInput } from './write';

/** In each round, a value has so many choices. A size has fewer, as each item multiplies the inputs. */
const ROUNDS = [2, 3, 4, 5, 6, 8, 12, 20, 40, 100, 300, 1000, 5000];
const MAX_SIZE_CHOICES = 9;
/** A round that gets this long is never finished, so it is the last. */
const MAX_IN_ROUND = 20_000;

/** Yields undefined now and then while it finds nothing new, so that the caller is never held up for long. */
export function* tinyInputs(format: Format): Generator<string | undefined> {
  const seen = new Set<string>();
  for (const width of ROUNDS) {
    const odometer = new Odometer(width);
    let barren = 0;
    let count = 0;
    do {
      const input = writeInput(format, odometer);
      if (typeof input === 'string' && seen.size < seen.add(input).size) yield input;
      else if (++barren % 50 === 0) yield undefined;
      if (++count === MAX_IN_ROUND) return;
    } while (odometer.advance());
    if (!odometer.hasLeftSomeOut) return;
  }
}

/** Makes each series of choices in turn, as the digits of a counter go. */
class Odometer implements Chooser {
  hasLeftSomeOut = false;
  private readonly digits: { value: number; base: number }[] = [];
  private at = 0;

  constructor(private readonly width: number) {}

  /** False once it has come round to the start. */
  advance(): boolean {
    const { digits } = this;
    digits.length = Math.min(digits.length, this.at);
    this.at = 0;
    while (digits.length > 0 && ++digits[digits.length - 1].value >= digits[digits.length - 1].base)
      digits.pop();
    return digits.length > 0;
  }

  value(request: ValueRequest): string | bigint {
    const { least, most, pattern, refused, facts, decimals, turn } = request;
    const choices = Number(most - least) + 1;
    // A refused value is not chosen again, as a later series has the next one anyway.
    const choose = (count: number, width = this.width): number =>
      refused > 0 || turn.isRetry ? refused % count : this.choose(count, width);
    if (pattern) {
      const length = Number(least) + choose(choices, Math.min(this.width, MAX_SIZE_CHOICES));
      return pattern.spell(length, {
        choose,
        character: (allowed) => allowed[choose(allowed.length, Math.min(3, this.width))],
      });
    }
    const width = facts.role === 'data' ? this.width : Math.min(this.width, MAX_SIZE_CHOICES);
    const unit = 10n ** BigInt(decimals);
    return clamp(
      unit * nthSimplest(choose(choices, width), { least: least / unit, most: most / unit }),
      request,
    );
  }

  decimals(_: unknown, least: number): number {
    return least;
  }

  turns(): number {
    return 1 + this.choose(Infinity, Math.min(this.width, MAX_SIZE_CHOICES));
  }

  branch(): boolean {
    return this.choose(2, 2) === 1;
  }

  graph(request: GraphRequest): Edge[] | undefined {
    return request.graph.words.size > 0
      ? buildGraph(request, (count) => this.choose(count))
      : undefined;
  }

  choose(count: number, width = this.width): number {
    this.hasLeftSomeOut ||= count > width;
    return (this.digits[this.at++] ??= { value: 0, base: Math.min(count, width) }).value;
  }
}
