// Goes to any step of a recording, and finds the steps that a debugger's commands lead to.
import { isEqual } from 'es-toolkit';
import { countLeading } from '../../base/lists';
import { type RunRecording, type RunState, stateAfter, statesOf, type Step } from './recording';
import { type Part, valueAt } from './values';

/** A state is kept once in so many steps. */
const CHECKPOINT = 32;
const LONGEST_CYCLE = 2000;

export type Direction = 1 | -1;

/** The state at step `again` is that at step `first`. */
export interface Cycle {
  readonly first: number;
  readonly again: number;
}

export class Replay {
  readonly steps: readonly Step[];
  private readonly checkpoints: RunState[] = [];

  constructor(recording: Pick<RunRecording, 'steps'>) {
    this.steps = recording.steps;
    let step = 0;
    for (const state of statesOf(recording))
      if (step++ % CHECKPOINT === 0) this.checkpoints.push(state);
  }

  stateAt(step: number): RunState {
    const index = Math.floor(step / CHECKPOINT);
    return this.steps
      .slice(index * CHECKPOINT + 1, step + 1)
      .reduce(stateAfter, this.checkpoints[index]);
  }

  /** The nearest step that is not inside a call made from this one. */
  over(from: number, direction: Direction): number | undefined {
    return this.find(from, direction, ({ depth }) => depth <= this.steps[from].depth);
  }

  visit(from: number, direction: Direction, line: number): number | undefined {
    return this.find(from, direction, (step) => step.line === line);
  }

  /** The nearest step by which a part has just got another value. It stays within the part's own call. */
  change(from: number, direction: Direction, part: Part): number | undefined {
    const { name, depth, path } = part;
    const found = this.find(from, direction, (step, at) => {
      if (step.depth < depth) return true;
      const isTouched = step.patches?.some(
        (patch) =>
          patch.name === name &&
          (patch.isGlobal ? 0 : step.depth) === depth &&
          patch.path.every((index, level) => index === (path[level] ?? index)),
      );
      if (!isTouched) return false;
      const value = valueAt(this.stateAt(at), part);
      return (
        value !== undefined && (at === 0 || !isEqual(value, valueAt(this.stateAt(at - 1), part)))
      );
    });
    return found !== undefined && this.steps[found].depth >= depth ? found : undefined;
  }

  /** The first time round the loop that the recording ends in, if that comes back to the same state. */
  cycle(): Cycle | undefined {
    const last = this.steps.findLastIndex(({ line }) => line > 0);
    const isSame = (one: number, other: number): boolean => {
      if (this.steps[one].line !== this.steps[other].line) return false;
      const [a, b] = [one, other].map((step) => {
        const { depth, read, globals, call } = this.stateAt(step);
        return [depth, read, call.variables, globals];
      });
      return isEqual(a, b);
    };
    for (let length = 1; length <= Math.min(LONGEST_CYCLE, last / 2); length++) {
      if (!isSame(last - length, last) || !isSame(last - 2 * length, last)) continue;
      const first = countLeading(last - length, (step) => !isSame(step, step + length));
      return { first, again: first + length };
    }
    return undefined;
  }

  private find(
    from: number,
    direction: Direction,
    isWanted: (step: Step, at: number) => boolean,
  ): number | undefined {
    for (let at = from + direction; at >= 0 && at < this.steps.length; at += direction)
      if (isWanted(this.steps[at], at)) return at;
    return undefined;
  }
}
