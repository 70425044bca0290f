import type { Scanner } from '../../core/text/scanner';

const FIRST_SLOTS = 64;
const LETTER_CASE_BIT = 32;
const ASCII = 128;
/** Up to this many ASCII characters fit exactly into one number, which is then all to compare. */
const LONGEST_KEYED = 7;
const NO_KEY = -1;

const IS_ALPHANUMERIC = Uint8Array.from({ length: ASCII }, (_, code) =>
  Number(/[A-Za-z0-9]/.test(String.fromCharCode(code))),
);

/**
 * Numbers type names straight from the text. Most of a large file's time goes here, and a `Map`
 * would need a new string for every word.
 */
export class TypeNames {
  names: string[] = [];
  /** The first name to differ from an earlier one only in letter case, and that earlier one. */
  twins: readonly [later: string, earlier: string] | undefined;
  /** Of the current word. */
  isAlphanumeric = true;
  private hash = 0;
  private key = NO_KEY;
  /** By type. */
  private readonly hashes: number[] = [];
  private readonly keys: number[] = [];
  /** Open addressing: a type's number plus one, or 0 for an empty slot. */
  private slots = new Int32Array(FIRST_SLOTS);
  /** Until twins are found the hash ignores letter case, so that they meet in the table. */
  private caseMask = LETTER_CASE_BIT;

  constructor(private readonly scanner: Scanner) {}

  startCase(): void {
    // A file of many small cases should not pay to clear the table of one large case.
    if (this.slots.length <= 64 * Math.max(1, this.names.length)) this.slots.fill(0);
    else this.slots = new Int32Array(FIRST_SLOTS);
    this.names = [];
  }

  /** Moves the scanner to its next word, and hashes that on the way; false at the end. */
  nextWord(): boolean {
    const { scanner, caseMask } = this;
    const { text, ahead: start } = scanner;
    let hash = 0;
    let key = 0;
    let end = start;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code >= ASCII || IS_ALPHANUMERIC[code] === 0) break;
      hash = mixed(hash, code | caseMask);
      key = key * ASCII + code;
    }
    if (!scanner.next(end - start)) return false;
    this.isAlphanumeric = scanner.end === end;
    this.hash = this.isAlphanumeric ? finished(hash) : this.hashOf(scanner.word);
    this.key = this.isAlphanumeric && end - start <= LONGEST_KEYED ? key : NO_KEY;
    return true;
  }

  /** The current word's type. A new name gets the next number. */
  typeOfWord(): number {
    const { scanner, slots, names, hashes, keys, hash, key } = this;
    let slot = hash & (slots.length - 1);
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const type = slots[slot] - 1;
      if (hashes[type] !== hash) continue;
      if (keys[type] === key && (key !== NO_KEY || isAt(scanner, names[type]))) return type;
      this.noteTwins(scanner.word, names[type]);
    }
    hashes[names.length] = hash;
    keys[names.length] = key;
    slots[slot] = names.push(scanner.word);
    if (this.twins && this.caseMask !== 0) this.rebuild(slots.length, 0);
    else if (names.length * 3 > slots.length) this.rebuild(slots.length * 4, this.caseMask);
    return names.length - 1;
  }

  private hashOf(name: string): number {
    let hash = 0;
    for (let i = 0; i < name.length; i++) hash = mixed(hash, name.charCodeAt(i) | this.caseMask);
    return finished(hash);
  }

  private noteTwins(later: string, earlier: string): void {
    if (later.toLowerCase() === earlier.toLowerCase()) this.twins ??= [later, earlier];
  }

  private rebuild(size: number, caseMask: number): void {
    this.caseMask = caseMask;
    this.slots = new Int32Array(size);
    this.names.forEach((name, type) => {
      this.hashes[type] = this.hashOf(name);
      let slot = this.hashes[type] & (size - 1);
      while (this.slots[slot] !== 0) slot = (slot + 1) & (size - 1);
      this.slots[slot] = type + 1;
    });
  }
}

/** One step of the FNV-1a hash. */
function mixed(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

function finished(hash: number): number {
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}

function isAt({ text, start, end }: Scanner, name: string): boolean {
  if (name.length !== end - start) return false;
  for (let i = 0; i < name.length; i++) {
    if (name.charCodeAt(i) !== text.charCodeAt(start + i)) return false;
  }
  return true;
}
