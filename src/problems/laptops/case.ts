/** One case. Types, outlets, laptops and adaptors are numbered from 0, in the order of the input. */
export interface LaptopsCase {
  /** By type. */
  readonly names: readonly string[];
  /** The type of each outlet. */
  readonly outlets: readonly number[];
  /** The type of each laptop's plug. */
  readonly plugs: readonly number[];
  /** Adaptor `a` turns a plug of type `adaptors[2 * a]` into one of type `adaptors[2 * a + 1]`. */
  readonly adaptors: readonly number[];
  /** By laptop, where the input names any: its device, or '' for one without. */
  readonly devices?: readonly string[];
}

export const LONGEST_NAME = 25;

export const OUTLETS = 0;
export const LAPTOPS = 1;
export const ADAPTORS = 2;

/** The three lists of a case, in order, with the assignment's bound on each. */
export const SECTIONS = [
  { noun: 'outlet', most: 500 },
  { noun: 'laptop', most: 500 },
  { noun: 'adaptor', most: 1000 },
] as const;

export interface Chain {
  readonly laptop: number;
  readonly outlet: number;
  /** The adaptors in order, from the laptop's plug to the outlet. */
  readonly adaptors: readonly number[];
}

/** The types that a connection passes through, from the plug to the outlet. */
export function typesAlong(laptopsCase: LaptopsCase, { laptop, adaptors }: Chain): number[] {
  return [
    laptopsCase.plugs[laptop],
    ...adaptors.map((adaptor) => laptopsCase.adaptors[2 * adaptor + 1]),
  ];
}

/** "NZ → American → British"; the middle of a very long chain is left out. */
export function chainText(laptopsCase: LaptopsCase, connection: Chain, most = 8): string {
  const names = typesAlong(laptopsCase, connection).map((type) => laptopsCase.names[type]);
  if (names.length > most) names.splice(most - 3, names.length - most + 1, '…');
  return names.join(' → ');
}

/** Each laptop's last connection in a list of changes. */
export function latestOf(changes: readonly Chain[]): Chain[] {
  return [...new Map(changes.map((connection) => [connection.laptop, connection])).values()];
}
