/** For one input. */
export interface Limits {
  readonly seconds: number;
  readonly outputMiB: number;
  /** The default, unless given. */
  readonly memoryMiB?: number;
}

export const DEFAULT_LIMITS: Required<Limits> = { seconds: 10, outputMiB: 64, memoryMiB: 2048 };
export const HIGHEST_LIMITS: Required<Limits> = {
  seconds: 3600,
  outputMiB: 1024,
  memoryMiB: 65_536,
};

export const SOURCE_EXTENSIONS = ['py', 'java', 'cpp', 'cc', 'cxx', 'cs'] as const;

/** The user's own way to build and run a program, as command lines with placeholders. */
export interface CustomCommands {
  readonly compile?: string;
  readonly run?: string;
}
