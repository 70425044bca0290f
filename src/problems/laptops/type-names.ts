const FIRST_SLOTS = 64;
const LETTER_CASE_BIT = 32;

/**
 * Numbers type names straight from the text. Most of a large file's time goes here, and a `Map`
 * would need a new string for every word.
 */
export class TypeNames {
  names: string[] = [];
  /** The first name to differ from an earlier one only in letter case, and that earlier one. */
  twins: readonly [later: string, earlier: string] | undefined;
  /** Open addressing: a type's number plus one, or 0 for an empty slot. */
  private slots = new Int32Array(FIRST_SLOTS);
  /** Until twins are found the hash ignores letter case, so that they meet in the table. */
  private caseMask = LETTER_CASE_BIT;
  private hashes: number[] = [];

  startCase(): void {
    // A file of many small cases should not pay to clear the table of one large case.
    if (this.slots.length <= 64 * Math.max(1, this.names.length)) this.slots.fill(0);
    else this.slots = new Int32Array(FIRST_SLOTS);
    this.names = [];
    this.hashes = [];
  }

  typeOf(text: string, start: number, end: number): number {
    const { slots, names, hashes } = this;
    const hash = this.hashOf(text, start, end);
    let slot = hash & (slots.length - 1);
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const type = slots[slot] - 1;
      if (hashes[type] !== hash) continue;
      if (isAt(text, start, end, names[type])) return type;
      this.noteTwins(text.slice(start, end), names[type]);
    }
    hashes.push(hash);
    slots[slot] = names.push(text.slice(start, end));
    if (this.twins && this.caseMask !== 0) this.rebuild(slots.length, 0);
    else if (names.length * 3 > slots.length) this.rebuild(slots.length * 4, this.caseMask);
    return names.length - 1;
  }

  private hashOf(text: string, start: number, end: number): number {
    const { caseMask } = this;
    let hash = 0x811c9dc5 | 0;
    for (let i = start; i < end; i++) {
      hash = Math.imul(hash ^ (text.charCodeAt(i) | caseMask), 0x01000193);
    }
    return (hash ^ (hash >>> 15)) & 0x3fffffff;
  }

  private noteTwins(later: string, earlier: string): void {
    if (later.toLowerCase() === earlier.toLowerCase()) this.twins ??= [later, earlier];
  }

  private rebuild(size: number, caseMask: number): void {
    this.caseMask = caseMask;
    this.slots = new Int32Array(size);
    this.hashes = this.names.map((name) => this.hashOf(name, 0, name.length));
    this.hashes.forEach((hash, type) => {
      let slot = hash & (size - 1);
      while (this.slots[slot] !== 0) slot = (slot + 1) & (size - 1);
      this.slots[slot] = type + 1;
    });
  }
}

function isAt(text: string, start: number, end: number, name: string): boolean {
  if (name.length !== end - start) return false;
  for (let i = 0; i < name.length; i++) {
    if (name.charCodeAt(i) !== text.charCodeAt(start + i)) return false;
  }
  return true;
}
