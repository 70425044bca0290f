/** A risk to a submission. It never changes the verdict. */
export interface Warning {
  /** docs/testing.md lists them. */
  readonly id:
    | 'encoding'
    | 'output-encoding'
    | 'class-name'
    | 'package'
    | 'language-version'
    | 'second-file'
    | 'compiler-warning'
    | 'undefined-behaviour'
    | 'memory'
    | 'time'
    | 'slow'
    | 'answer-file';
  readonly message: string;
  /** Of the source, from 1. */
  readonly line?: number;
  /** The input that shows it. */
  readonly input?: string;
}
