/** A name under which the assignment takes a program, without the extension. */
export interface ProgramName {
  readonly name: string;
  readonly easyOnly?: boolean;
}

/** What a host needs to know of a problem without loading its reader or its solver. */
export interface ProblemInfo {
  /** Also the file extension, and the value of `--problem`. */
  readonly id: string;
  readonly title: string;
  /** The handout's sample input. */
  readonly sample: string;
  /** Whether the opening count is the number of cases. If not, it belongs to the only case. */
  readonly holdsManyCases: boolean;
  readonly programs: readonly ProgramName[];
}
