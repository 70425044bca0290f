// Says where a program's fault is, and of what kind, by trying small changes to a copy of it.
import { availableParallelism } from 'node:os';
import { uniqBy } from 'es-toolkit';
import { diagnoseOutputs } from '../diagnosis/outputs';
import { wasStopped } from '../diagnosis/probe-runner';
import { diagnoseReport } from '../diagnosis/tools';
import type { Explanation, Failure } from '../explain';
import { type TestCase, unlessFault } from '../problem';
import type { Counterexample, Diagnosis, RunResult } from '../results';
import { withoutComments } from '../run/languages/files';
import type { Program } from '../run/program';
import type { JudgedProgram } from '../verdict';
import { SERIOUS_WARNING } from '../warnings';
import { Experiment } from './experiment';
import { linesRun } from './instrument';
import { type ChangeKind, KINDS } from './changes';
import { misprintsIn } from './literals';
import { mutantsOf } from './mutants';
import { helpfulMutants, type Lead, leadsOf, lineLead, MAX_PLACES, rankLeads } from './places';
import { rebuildsOf } from './rebuilds';
import { type ParsedProgram, parseProgram } from './sites';

const MAX_CHARACTERS = 20_000;
const INPUTS = { failing: 15, near: 20, generated: 150, ifGuessed: 40, characters: 2000 };
/** Where these are the fault, no one place is. */
const NOT_LOCAL = ['reads-a-file', 'writes-a-file', 'too-slow', 'slow-start'];
/** These say only when a program fails. A reason that names the mistake says more. */
const SYMPTOMS = ['tie', 'zero', 'negative', 'least-size', 'varies'];
/** With these the values are right, so the fault is most likely where they are printed. */
const OF_FORM = ['separator', 'decimals', 'misspelt'];
/** A cure that scores this well is of a kind that no rebuild would beat. */
const SURE_SCORE = 0.95;
/** The warnings that seldom leave a program right. Students' indentation often misleads, and seldom matters. */
const WARNINGS: readonly [said: RegExp, score: number, kind?: ChangeKind][] = [
  [/expects argument of type [^,]*\*., but argument \d+ has type .[\w ]+['’] \[/, 0.65, 'address'],
  [
    /expects a matching|expects argument of type .(double|int).,.* type .(double|int). |type .(float|double) \*.,.* type .(float|double) \*/,
    0.65,
    'format',
  ],
  [/passing argument.* makes pointer from integer/, 0.65, 'pointer'],
  [/Wempty|Wreturn/, 0.65],
  [/Wmisleading/, 0.2],
];
/** With no sandbox, a program that names any of these is not changed, as a change could turn it on the user's files. */
const REACHES_OUT =
  /\b(f?open(?!\(0)|freopen|creat|remove\s*\(\s*[^,()]*"|rename|unlink|system|popen|fork|exec\w*|eval|kill|socket|syscall|asm|__asm__|dlopen|[io]?fstream|filesystem|unistd|windows\.h|os|subprocess|shutil|pathlib|ctypes|urllib|requests|http|importlib|__import__|File\w*|Paths?|Runtime|Process\w*|\w*Socket\w*|URL\w*|reflect|forName)\b/;

export interface LocateRequest extends Explanation {
  readonly judged: JudgedProgram;
  readonly counterexample: Counterexample;
  /** The failure that it came from, and then any others. */
  readonly failures: readonly Failure[];
  readonly passedTests: readonly TestCase[];
  readonly seconds: number;
  /** Marking has no core to spare, and keeps the changes for the tutor. */
  readonly isMarking?: boolean;
}

/** Adds the places, the lines that ran, and a diagnosis where there was none. Cancelling adds nothing. */
export async function locate(request: LocateRequest, signal: AbortSignal): Promise<Counterexample> {
  const { judged, isMarking } = request;
  try {
    const found = await withPlaces(request, signal);
    const run = (test: TestCase): Promise<RunResult> => judged.judge(test, { isFast: true });
    const known = isMarking && (await judged.problem.knownFaultOf?.(run, signal));
    return known ? { ...found, diagnosis: known } : found;
  } catch (error) {
    if (!signal.aborted) throw error;
    return request.counterexample;
  }
}

async function withPlaces(request: LocateRequest, signal: AbortSignal): Promise<Counterexample> {
  const { judged, counterexample, finding, seconds, isMarking } = request;
  const { program } = judged;
  const { input, diagnosis: known } = counterexample;
  if (NOT_LOCAL.includes(known?.id ?? '')) return counterexample;
  const deadline = performance.now() + 1000 * seconds;
  const { text } = program.source;
  const failures = sureFailures(request);
  const leads = toolLeads(request, failures[0].result);
  let failed = failures.map(({ result }) => result);
  let coverage;
  const parsed = seconds > 0 && program.grammar && (await parseProgram(text, program.grammar));
  if (parsed && failures[0].testCase.input.length <= MAX_CHARACTERS) {
    const lanes = isMarking ? 1 : availableParallelism() + 1;
    const isConfined = await program.canConfine();
    const experiment = new Experiment(judged, parsed, { lanes, isConfined, deadline, signal });
    await conduct(
      experiment,
      parsed,
      request,
      isConfined || !couldReachOut(program),
      signal,
    ).finally(() => experiment.close());
    const { sitesRun } =
      experiment.observations.find(({ testCase }) => testCase.input === input) ?? {};
    coverage = sitesRun?.size ? linesRun(parsed, sitesRun) : undefined;
    const runs = uniqBy([...failures, ...experiment.failing], ({ testCase }) => testCase.input);
    failed = runs.map(({ result }) => result);
    const isOfForm = OF_FORM.includes(diagnoseOutputs(failed)?.id ?? '');
    if (experiment.failing.length > 0) leads.push(...leadsOf(experiment, parsed, isOfForm));
  }

  const ranked = rankLeads(leads);
  const places = ranked.slice(0, MAX_PLACES).map(({ line, column, length, message, change }) => ({
    line,
    column,
    length,
    message,
    change: isMarking ? change : undefined,
  }));
  const cured = reasonFromCure(ranked);
  const reason =
    (cured?.isExact ? cured.diagnosis : undefined) ??
    // If one change mends the output, whatever else a sanitizer finds is not why it is wrong.
    (cured && diagnoseOutputs(failed)) ??
    diagnoseReport(failures[0].result, finding) ??
    diagnoseOutputs(failed);
  const message = places.map((place) => `Line ${place.line}: ${place.message}`).join('\n');
  return {
    ...counterexample,
    coverage,
    places,
    lines: places.length > 0 ? { numbers: places.map(({ line }) => line), message } : undefined,
    diagnosis:
      known && !SYMPTOMS.includes(known.id) ? known : (reason ?? known ?? cured?.diagnosis),
  };
}

/**
 * The failures on inputs that are surely legal. Changes are first tried on the first of them: the
 * counterexample or, under a guessed format, the test that it came from.
 */
function sureFailures({
  judged,
  counterexample,
  failures,
}: LocateRequest): Pick<Failure, 'testCase' | 'result'>[] {
  const { input, result, restsOnGuess, isShrunk } = counterexample;
  const [first] = failures;
  const own = {
    testCase: isShrunk ? { input, checkerArgs: first.testCase.checkerArgs } : first.testCase,
    result,
  };
  const others: Pick<Failure, 'testCase' | 'result'>[] = failures.filter(
    (each) => each === first || !wasStopped(each.result),
  );
  const isSecond =
    judged.problem.isGuessed &&
    !first.isGenerated &&
    first.testCase.input.length <= INPUTS.characters;
  return uniqBy(
    restsOnGuess && !first.isGenerated ? others : others.toSpliced(isSecond ? 1 : 0, 0, own),
    ({ testCase }) => testCase.input,
  );
}

async function conduct(
  experiment: Experiment,
  parsed: ParsedProgram,
  request: LocateRequest,
  mayChange: boolean,
  signal: AbortSignal,
): Promise<void> {
  const { counterexample, passedTests } = request;
  const failures = sureFailures(request)
    .filter(({ testCase }) => testCase.input.length <= MAX_CHARACTERS)
    .slice(0, INPUTS.failing);
  const misprints = misprintsIn(failures.map(({ result }) => result));
  // An early exit would hide a wrong exit code, and so seem to mend it.
  const { actualOutput, expectedOutput } = counterexample.result;
  const mutants = (mayChange ? mutantsOf(parsed, misprints) : []).filter(
    ({ kind }) => kind !== 'flow' || actualOutput !== expectedOutput,
  );
  if (!(await experiment.build(mutants))) return;
  for (const { testCase, result } of failures) await experiment.observe(testCase, false, result);
  if (!failures.some(({ testCase }) => testCase.input === counterexample.input))
    await experiment.observe({ input: counterexample.input }, true, counterexample.result);
  for (const test of passedTests) await experiment.observe(test, false);
  const known = new Set(experiment.observations.map(({ testCase }) => testCase.input));
  const further = (await furtherInputs(request, signal)).filter(
    (input) => known.size < known.add(input).size,
  );
  const { problem } = request.judged;
  const { checkerArgs } = failures[0].testCase;
  await experiment.inLanes(further, 0.15, (input) =>
    experiment.observe({ input, checkerArgs }, problem.doubtAbout?.(input) !== undefined),
  );
  if (!mayChange || experiment.failing.length === 0) return;

  await experiment.tryMutants();
  if (!leadsOf(experiment, parsed).some(({ score }) => score > SURE_SCORE))
    await experiment.tryRebuilds(rebuildsOf(parsed));
  await experiment.tryTwins();
  await experiment.tryPairs(helpfulMutants(experiment));
}

/** The more inputs a change must be right on, the fewer changes pass by luck. */
async function furtherInputs(
  { judged: { problem }, passing = [] }: LocateRequest,
  signal: AbortSignal,
): Promise<string[]> {
  const inputs = passing.slice(0, INPUTS.near);
  const count = problem.isGuessed ? INPUTS.ifGuessed : INPUTS.generated;
  const deadline = performance.now() + 300;
  for (let seed = 1; problem.answer && seed <= count && performance.now() < deadline; seed++) {
    const generated = await problem
      .generate?.(seed, [0, 0.1, 0.2][seed % 3], signal, { isModest: seed % 2 === 0 })
      .catch(unlessFault);
    if (generated && !generated.isPrivate && generated.input.length <= INPUTS.characters)
      inputs.push(generated.input);
  }
  return inputs;
}

function couldReachOut({ texts }: Program): boolean {
  return texts.some((text) =>
    REACHES_OUT.test(withoutComments(text).replace(/#ifndef ONLINE_JUDGE[^]*?#endif/g, '')),
  );
}

function toolLeads(
  { judged: { program }, finding }: LocateRequest,
  { crashLine }: RunResult,
): Lead[] {
  const { text } = program.source;
  const warned = program.compilerWarnings.filter(({ message }) => SERIOUS_WARNING.test(message));
  return [
    ...(finding?.fault
      ? [lineLead(text, finding.line, 0.45, 'A build with sanitizers stops here.')]
      : []),
    ...(crashLine ? [lineLead(text, crashLine, 0.4, 'Your program crashes here.')] : []),
    ...warned.map(({ line, message }) => {
      const [, score = 0.3, kind] = WARNINGS.find(([said]) => said.test(message)) ?? [];
      return {
        ...lineLead(text, line, score, `The compiler warns of this line: ${message}`),
        kind,
      };
    }),
  ];
}

/** A kind that `isExact` mends a program only when it has that very fault. */
function reasonFromCure([best]: readonly Lead[]):
  { diagnosis: Diagnosis; isExact?: boolean } | undefined {
  if (!best?.kind) return undefined;
  const kind = KINDS[best.kind];
  const evidence = `Line ${best.line}: ${best.message}`;
  return { diagnosis: { ...kind.reason, evidence }, isExact: 'isExact' in kind };
}
