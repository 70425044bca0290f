// Small still drawings of a solved case. What is marked is where two readings of a task part.

export type Figure = JumpsFigure | WiringFigure | TowersFigure;

/** A row of holes before each jump, and after the last. */
export interface JumpsFigure {
  readonly kind: 'jumps';
  readonly rows: readonly JumpsRow[];
  /** How many of the holes at the left and right ends are not part of the board. */
  readonly beyond: readonly [left: number, right: number];
}

export interface JumpsRow {
  /** By hole, whether it has a peg. */
  readonly pegs: readonly boolean[];
  /** Holes count from 0. */
  readonly jump?: { readonly from: number; readonly to: number; readonly isMarked: boolean };
}

/** Each laptop with the chain that powers it, and the outlets that are left over. */
export interface WiringFigure {
  readonly kind: 'wiring';
  readonly rows: readonly WiringRow[];
  readonly vacant: readonly string[];
}

export interface WiringRow {
  readonly plug: string;
  readonly adaptors: readonly WiredAdaptor[];
  /** Absent for a laptop without power. */
  readonly outlet?: string;
  /** What sets this row apart, in a few words. A row with a note is marked. */
  readonly note?: string;
}

export interface WiredAdaptor {
  /** As its line in the input has them. */
  readonly from: string;
  readonly to: string;
  readonly isBackwards: boolean;
}

/** Disks on three pegs, in just the positions over which the readings part. */
export interface TowersFigure {
  readonly kind: 'towers';
  readonly positions: readonly TowersPosition[];
}

export interface TowersPosition {
  readonly label: string;
  /** Bottom first. */
  readonly pegs: readonly (readonly number[])[];
}
