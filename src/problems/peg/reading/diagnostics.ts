// What to say of a line that is meant as a board.
import { MAX_ITEMS } from '../../../base/limits';
import type { ReadingContext } from '../../common/reading/format';
import type { Diagnostics, Fix } from '../../../base/text/diagnostics';
import { type Line, splitWords } from '../../../base/text/spaces';
import { replace, type Span, textOf } from '../../../base/text/span';
import {
  counted,
  grouped,
  namedCharacter,
  UNDECODABLE,
  UNDECODABLE_MESSAGE,
} from '../../../base/text/words';
import { ASSIGNMENT_HOLES, EMPTY, PEG } from '../board';
import { LOOK_ALIKE, onlyHoles, respelled, STRANGER, wholeBoardIn } from '../spelling';

const HYPHENS = /[\u2010\u2011]/;
const DASHES = /[\u2012-\u2015]/;

export function inspect(
  line: Line,
  context: ReadingContext,
): 'readable' | 'damaged' | 'one or several' {
  const { scanner, diagnostics } = context;
  if (line.end - line.start - (line.words - 1) > MAX_ITEMS || line.words > MAX_ITEMS) {
    const message = `This board is longer than the limit of ${grouped(MAX_ITEMS)} holes.`;
    diagnostics.error('limit', line, message);
    return 'damaged';
  }
  const written = textOf(scanner.text, line);
  const stranger = STRANGER.exec(written);
  if (stranger) {
    diagnostics.lazyError(() => reportStranger(line, written, stranger, diagnostics));
    return 'damaged';
  }

  const holes = onlyHoles(written).length;
  if (line.words > 1 && holes !== ASSIGNMENT_HOLES) {
    reportPieces(line, written, diagnostics);
    return 'one or several';
  }
  if (line.words > 1) diagnostics.tolerate('spaced-board', line, 'A board has no spaces in it.');
  const lookAlike = written.search(LOOK_ALIKE);
  if (lookAlike >= 0) warnOfLookAlike(line.start + lookAlike, written[lookAlike], context);
  if (holes !== ASSIGNMENT_HOLES) warnOfLength(line, holes, diagnostics);
  return 'readable';
}

export function warnOfLength(board: Span, holes: number, diagnostics: Diagnostics): void {
  diagnostics.repeatedWarning(
    'board-length',
    board,
    () => `This board has ${counted(holes, 'hole')}; the assignment's have ${ASSIGNMENT_HOLES}.`,
  );
}

/** The warning is given once, so its fix mends every board. */
function warnOfLookAlike(start: number, character: string, context: ReadingContext): void {
  const { scanner, diagnostics, count } = context;
  diagnostics.warning(
    'look-alike',
    { start, end: start + 1 },
    `${namedCharacter(character)} is read as "${respelled(character)}", here and in the other boards.`,
    {
      title: 'Write "o" and "-" in every board',
      edits() {
        // By now the scanner stands after the last board.
        const boards = { start: count.end, end: scanner.ahead };
        return [replace(boards, respelled(textOf(scanner.text, boards)))];
      },
    },
  );
}

function reportStranger(
  line: Span,
  written: string,
  { 0: character, index }: RegExpExecArray,
  diagnostics: Diagnostics,
): void {
  const span = { start: line.start + index, end: line.start + index + character.length };
  const name = namedCharacter(character);
  const report = (code: string, message: string, meanings: readonly string[]): void =>
    diagnostics.error(code, span, message, ...mendsOf(line, written, character, meanings));

  if (character === '0') {
    report('zero', 'Is "0" a peg or an empty hole? Write "o" for a peg and "-" for a hole.', [
      PEG,
      EMPTY,
    ]);
  } else if (DASHES.test(character)) {
    const message = `Is the dash ${name} one hole or two? Word processors turn "--" into it.`;
    report('dash', message, [EMPTY, EMPTY + EMPTY]);
  } else if (character === UNDECODABLE) {
    report('undecodable', UNDECODABLE_MESSAGE, [PEG, EMPTY]);
  } else {
    const message = `${name} does not belong on a board: write "o" for a peg and "-" for a hole.`;
    report('character', message, HYPHENS.test(character) ? [EMPTY] : [PEG, EMPTY]);
  }
}

/** What the character may stand for. The mends that leave a board of the right length come first. */
function mendsOf(
  line: Span,
  written: string,
  character: string,
  meanings: readonly string[],
): Fix[] {
  const name = namedCharacter(character);
  const fix = (title: string, mended: string, isDoubtful = false): Fix => ({
    title,
    edits: () => [replace(line, mended)],
    isDoubtful,
  });
  const board = wholeBoardIn(written);
  if (board !== undefined) return [fix('Keep only the board on this line', board)];

  const fits = (meaning: string): boolean =>
    splitWords(written.replaceAll(character, meaning)).join('').length === ASSIGNMENT_HOLES;
  const fitting = ['', ...meanings].filter(fits);
  return [...new Set([...fitting, ...meanings])].map((meaning) =>
    fix(
      meaning
        ? `Replace ${name} with "${meaning}" on this board`
        : `Remove ${name} from this board`,
      written.replaceAll(character, meaning),
      fitting.length > 0 && !fits(meaning),
    ),
  );
}

/** Pieces that do not add up to the assignment's length could be one board or several. */
function reportPieces(line: Span, written: string, diagnostics: Diagnostics): void {
  const rejoin = (title: string, separator: string): Fix => ({
    title,
    edits: () => [replace(line, splitWords(written).join(separator))],
  });
  diagnostics.error(
    'spaces',
    line,
    'Is this one board or several? A board has no spaces in it, and a line to itself.',
    rejoin('Join into one board', ''),
    rejoin('Put each on its own line', '\n'),
  );
}
