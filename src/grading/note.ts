/** Something that the tutor should know, with what was done about it. */
export interface Note {
  /** The student, if it concerns one. */
  readonly student?: string;
  readonly file?: string;
  readonly message: string;
  /** It cannot have cost anyone a mark, so only the report lists it. */
  readonly isRoutine?: boolean;
}
