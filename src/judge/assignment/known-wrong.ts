// A program that answers like one of the assignment's known wrong ones is told that one's first comment.
import { counted } from '../../base/text/words';
import { excerptOf } from '../printable';
import { type JudgeProblem, type TestCase, unlessFault } from '../problem';
import { type Diagnosis, isFailure, type RunResult } from '../results';
import type { AssignmentLayout, ExampleProgram } from './layout';
import type { AssignmentPrograms } from './programs';
import { sourceIn } from './settings';

const COMMENT =
  /^(?!#!|#\s*(?:include|define|pragma|if))\s*(?:#|\/\/|\/\*+|""")\s*(\S.*?)\s*(?:\*\/|""")?\s*$/m;

/** `inputs` completes "It answers like NAME on …". */
export function knownWrong(
  layout: AssignmentLayout,
  wrong: ExampleProgram,
  inputs: string,
): Diagnosis {
  const name = wrong.name.replace(/.*\//, '');
  const comment = layout.isPackage
    ? undefined
    : COMMENT.exec(sourceIn(layout.settings, wrong.file))?.[1];
  return {
    id: 'known-wrong',
    title: `Answers like ${name}`,
    message: comment ?? `Your program answers like ${name}, which is known to be wrong.`,
    evidence: `It answers like ${name} on ${inputs}.`,
  };
}

/**
 * Matches by the outputs on all tests, as the class report does, so every student in a kept group
 * gets the tutor's sentence.
 */
export async function likeKnownWrongOnTests(
  assignment: Pick<JudgeProblem, 'tests'> & {
    layout: AssignmentLayout;
    programs: AssignmentPrograms;
  },
  run: (test: TestCase) => Promise<RunResult>,
  signal: AbortSignal,
): Promise<Diagnosis | undefined> {
  const { layout, programs } = assignment;
  const tests = assignment.tests();
  let alike = layout.examples.filter(({ name }) => name.startsWith('wrong/'));
  let failed = 0;
  for (const test of tests) {
    if (alike.length === 0) return undefined;
    const testCase = await test.load(signal);
    const result = await run(testCase);
    if (isFailure(result) && !result.verdict.startsWith('wrong')) return undefined;
    const outputs = await Promise.all(
      alike.map((wrong) =>
        programs
          .outputOf(wrong, testCase.input, signal, { isFast: true, seconds: 10 })
          .catch(unlessFault),
      ),
    );
    const [own, ...theirs] = [result.actualOutput, ...outputs].map(
      (text) => text !== undefined && excerptOf([Buffer.from(text)]),
    );
    alike = alike.filter((_, at) => theirs[at] === own);
    failed += Number(isFailure(result));
  }
  const inputs = `all ${counted(tests.length, 'test')}, and is wrong on ${failed} of them`;
  return alike.length > 0 && failed > 0 ? knownWrong(layout, alike[0], inputs) : undefined;
}
