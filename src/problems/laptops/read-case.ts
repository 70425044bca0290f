import type { Diagnostics } from '../../core/text/diagnostics';
import { type Count, countAt } from '../../core/reading/header';
import { MAX_ITEMS } from '../../core/limits';
import type { Scanner } from '../../core/text/scanner';
import { type Span, textOf } from '../../core/text/span';
import {
  counted,
  grouped,
  quoted,
  shortened,
  UNDECODABLE,
  UNDECODABLE_MESSAGE,
} from '../../core/text/words';
import { TypeNames } from './type-names';
import { ADAPTORS, LAPTOPS, LONGEST_NAME, OUTLETS, SECTIONS, type LaptopsCase } from './case';

const MAX_FAULTS_A_CASE = 100;

const LINE_RULES = [
  'An outlet line has one type name',
  'A laptop line has a plug type, after a device name at most',
  'An adaptor line has two type names',
];

export interface Fault {
  readonly code: string;
  readonly span: Span;
  readonly message: string;
}

/** A case read exactly as its counts say. Its faults may only be the echo of a slipped count. */
export interface Reading {
  /** Undefined if the counts could not be followed to the end. */
  laptopsCase: LaptopsCase | undefined;
  readonly counts: Count[];
  readonly faults: Fault[];
  /** A laptop line that has a device name where the first has none, or the reverse. */
  oddLaptop: Span | undefined;
}

export class CaseReader {
  private readonly types: TypeNames;
  private reading!: Reading;

  constructor(
    private readonly scanner: Scanner,
    private readonly diagnostics: Diagnostics,
  ) {
    this.types = new TypeNames(scanner);
  }

  read(): Reading {
    const reading: Reading = {
      laptopsCase: undefined,
      counts: [],
      faults: [],
      oddLaptop: undefined,
    };
    this.reading = reading;
    this.types.startCase();
    const outlets = this.section(OUTLETS);
    const plugs = outlets && this.section(LAPTOPS);
    const adaptors = plugs && this.section(ADAPTORS);
    if (adaptors) reading.laptopsCase = { names: this.types.names, outlets, plugs, adaptors };
    return reading;
  }

  /** The types that a section names, in order. */
  private section(section: number): number[] | undefined {
    const { scanner, types } = this;
    const count = this.count(section);
    if (count?.value === undefined) return undefined;

    const named = new Array<number>(section === ADAPTORS ? 2 * count.value : count.value);
    let length = 0;
    let firstWords = 0;
    for (let line = 0; line < count.value; line++) {
      if (!types.nextWord()) {
        const message = `The count says ${count.value}, but the file ends after ${counted(line, SECTIONS[section].noun)}.`;
        this.fault('too-few', count, message);
        return undefined;
      }
      const { start } = scanner;
      let words = 1;
      if (section !== OUTLETS && !scanner.endsLine) {
        if (section === ADAPTORS) named[length++] = this.type();
        types.nextWord();
        words = 2;
      }
      if (!scanner.endsLine || (section === ADAPTORS && words === 1)) {
        words += scanner.restOfLine().words - 1;
        const message = `${LINE_RULES[section]}; this one has ${counted(words, 'word')}.`;
        this.fault(`${SECTIONS[section].noun}-line`, { start, end: scanner.end }, message);
        continue;
      }
      named[length++] = this.type();
      if (section !== LAPTOPS || words === firstWords) continue;
      if (firstWords === 0) firstWords = words;
      else this.reading.oddLaptop ??= { start, end: scanner.end };
      if (words === 2) {
        const message = 'The assignment has no device names: a laptop line is just a plug type.';
        this.diagnostics.tolerate('device-name', { start, end: scanner.end }, message);
      }
    }
    return named;
  }

  private count(section: number): Count | undefined {
    const { scanner } = this;
    const { noun } = SECTIONS[section];
    if (!scanner.next()) {
      this.fault('ends-early', scanner, `The file ends before the number of ${noun}s.`);
    } else if (Number.isNaN(scanner.integer) || !scanner.endsLine) {
      const line = scanner.restOfLine();
      const message = `The number of ${noun}s should be here, alone on its line, not ${quoted(textOf(scanner.text, line))}.`;
      this.fault('not-a-count', line, message);
    } else if (scanner.integer > MAX_ITEMS) {
      const message = `The count says ${shortened(scanner.word)}; the limit is ${grouped(MAX_ITEMS)} ${noun}s a case.`;
      this.fault('limit', scanner, message);
    } else {
      const count = countAt(scanner, this.diagnostics);
      this.reading.counts.push(count);
      return count;
    }
    return undefined;
  }

  /** The current word as a type. */
  private type(): number {
    const { types } = this;
    const known = types.names.length;
    const type = types.typeOfWord();
    if (type === known) this.checkNewName(types.names[type]);
    return type;
  }

  private checkNewName(name: string): void {
    const { scanner, diagnostics } = this;
    const { twins, isAlphanumeric } = this.types;
    if (twins?.[0] === name) {
      const message = `${quoted(name)} and ${quoted(twins[1])} differ only in letter case, and are two different types.`;
      diagnostics.note('letter-case', scanner, message);
    }
    if (!isAlphanumeric && name.includes(UNDECODABLE)) {
      this.fault('undecodable', scanner, UNDECODABLE_MESSAGE);
      return;
    }
    if (name.length > LONGEST_NAME && !diagnostics.has('long-name')) {
      const message = `This name has ${counted(name.length, 'character')}; the assignment's have at most ${LONGEST_NAME}.`;
      diagnostics.warning('long-name', scanner, message);
    }
    if (!isAlphanumeric && !diagnostics.has('odd-name')) {
      const message = `${quoted(name)} is taken as it is, but the assignment's names have only letters and digits.`;
      diagnostics.warning('odd-name', scanner, message);
    }
  }

  private fault(code: string, { start, end }: Span, message: string): void {
    const { faults } = this.reading;
    if (faults.length < MAX_FAULTS_A_CASE) faults.push({ code, span: { start, end }, message });
  }
}
