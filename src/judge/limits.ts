// How a program is run: its limits, its language, and the user's own commands.

export const MIB = 1024 * 1024;
/** The stack that Linux gives a program unless it is told otherwise. */
export const USUAL_STACK_MIB = 8;

/** For one input. */
export interface Limits {
  readonly seconds: number;
  readonly outputMiB: number;
  readonly memoryMiB: number;
  /** Absent for the stack that the program's language usually has. */
  readonly stackMiB?: number;
}

export type LimitName = 'seconds' | 'outputMiB' | 'memoryMiB';

export const DEFAULT_LIMITS: Record<LimitName, number> = {
  seconds: 10,
  outputMiB: 64,
  memoryMiB: 2048,
};
export const HIGHEST_LIMITS: Record<LimitName, number> = {
  seconds: 3600,
  outputMiB: 1024,
  memoryMiB: 65_536,
};

/** The user's own way to build and run a program, as command lines with placeholders. */
export interface CustomCommands {
  readonly compile?: string;
  readonly run?: string;
}

/** The user's own limits, or else the problem's, or else the defaults. */
export function limitsFor(
  problem: { readonly limits?: Partial<Limits> },
  own: Partial<Limits> = {},
): Limits {
  const limit = (name: LimitName): number =>
    own[name] ?? problem.limits?.[name] ?? DEFAULT_LIMITS[name];
  return {
    seconds: limit('seconds'),
    outputMiB: limit('outputMiB'),
    memoryMiB: limit('memoryMiB'),
  };
}
