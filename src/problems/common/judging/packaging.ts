/** What is particular to a problem in its package for another judge. */
export interface Packaging {
  /** Where the problem was first set. */
  readonly source: string;
  /** LaTeX, without the title and the sample, which the judge adds. */
  readonly statement: string;
  /** A Python program that accepts exactly the inputs that `validate` does. */
  readonly inputValidator: string;
  /** A Python program that accepts exactly what `check` does, if several outputs are right. */
  readonly outputValidator?: string;
}
