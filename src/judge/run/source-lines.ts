// Finds the lines of a program that a compiler's message or a stack trace names.
import type { SourceLine } from '../results';

/** After the file's name: `:3:7` (g++, javac and traces), `(3,7)` or `:line 3` (C#), `", line 3` (Python). */
const PLACE = /^(?::line |:|\(|", line )(\d+)(?:[:,](\d+))?\)?:?\s*(.*)/;

export function placesIn(text: string, file: string): SourceLine[] {
  return text
    .split(file)
    .slice(1)
    .flatMap((after) => {
      const [found, line, column = 1, message] = PLACE.exec(after.split('\n', 1)[0]) ?? [];
      return found ? [{ line: Number(line), column: Number(column), message }] : [];
    });
}

/** The errors in a compiler's output, without its warnings and notes. */
export function compileErrorsIn(text: string, file: string): SourceLine[] {
  const lastLine = text.trimEnd().split('\n').at(-1) ?? '';
  return placesIn(text, file).flatMap((place) => {
    // Python gives the place first, and says what is wrong at the very end.
    if (place.message === '') return [{ ...place, message: lastLine }];
    const error = /^(?:fatal )?error:? (.*)/.exec(place.message);
    return error ? [{ ...place, message: error[1] }] : [];
  });
}

export function compilerWarningsIn(text: string, file: string): SourceLine[] {
  return placesIn(text, file).flatMap((place) => {
    const warning = /^\w*warning:? (.*)/i.exec(place.message);
    return warning ? [{ ...place, message: warning[1] }] : [];
  });
}

/** The innermost line of the program in a stack trace. Python alone lists that one last. */
export function crashLineIn(text: string, file: string): number | undefined {
  return placesIn(text, file).at(text.includes('most recent call last') ? -1 : 0)?.line;
}
