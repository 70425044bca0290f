// Makes an assignment's folder from a handout.
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { quoted } from '../../base/text/words';
import { type Handout, readHandout } from '../../format/handout';
import { markupOf } from '../../format/handout/text';
import { STARTER_CHECKER } from './checker';
import { FORMAT_FILE } from './folder';
import { filesOf, type NewFile, writeAll } from './new-folder';

/** What was taken from a handout, and the name of its copy. */
export interface MadeFolder {
  readonly files: readonly NewFile[];
  readonly handout: string;
  readonly samples: Handout['samples'];
  readonly remarks: readonly string[];
}

const TOLERANCE_FLAGS = {
  absolute: 'float_absolute_tolerance',
  relative: 'float_relative_tolerance',
  either: 'float_tolerance',
};

export function writeHandout(folder: string, source: string): MadeFolder {
  const handout = readHandout(source);
  const { samples, format, anyAnswer } = handout;
  const files: NewFile[] = [...filesOf(samples, settingsOf(handout)), [FORMAT_FILE, format]];
  const remarks = samples.flatMap(({ output }, at) =>
    output === undefined ? `No output was found for sample ${at + 1}. Check its input.` : [],
  );
  for (const text of handout.leftOut.slice(0, 3))
    remarks.push(
      `${quoted(text)} was taken for a remark. If a program must print it, add it to the answer.`,
    );
  if (handout.tolerance?.isGuess)
    remarks.push(
      'The answers have many decimals, and the handout gives no tolerance. The one in problem.yaml is a guess.',
    );
  const name = `handout.${markupOf(source)}`;
  // The handout may be in the folder already, and so may the user's own checker.
  const extras: NewFile[] = existsSync(path.join(folder, name)) ? [] : [[name, source]];
  if (anyAnswer) {
    const hasChecker =
      existsSync(folder) && readdirSync(folder).some((each) => /^checker/i.test(each));
    if (!hasChecker) extras.push(['checker.py', STARTER_CHECKER]);
    remarks.push(
      `The handout says "${anyAnswer}" So a checker is needed${hasChecker ? '' : ': fill in checker.py'}.`,
    );
  }
  writeAll(folder, [...files, ...extras]);
  return { files, handout: name, samples, remarks };
}

function settingsOf({ seconds, memoryMiB, tolerance, ignoresCase }: Handout): object | undefined {
  const settings = {
    limits: (seconds ?? memoryMiB) && { time_limit: seconds, memory: memoryMiB },
    compare: ignoresCase ? ['ignore-case'] : undefined,
    validator_flags: tolerance && `${TOLERANCE_FLAGS[tolerance.kind]} ${tolerance.amount}`,
  };
  return Object.values(settings).some(Boolean) ? settings : undefined;
}
