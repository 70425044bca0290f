// `stepwise mark` on a made-up class, against compiling and running its programs one by one with no
// judge. STUDENTS=120 gives the full class; the two small ones show how the time and memory grow.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { readMarks } from '../src/grading/request';
import { BUILT_IN_TASKS, DEFAULT_MARKS } from '../src/hosts/tasks';
import { DEFAULT_LIMITS } from '../src/judge/limits';
import { javaNames } from '../src/judge/run/languages/java';
import { builtInProblem } from '../src/problems/judging-registry';
import { madeUpClass, type MadeUpProgram } from '../test/programs/made-up-class';
import { inProject } from '../test/support/paths';
import { printHeading, printRow } from './report';

const SIZES = (process.env.STUDENTS ?? '12,24').split(',').map(Number);
/** Both sides must run the same inputs. */
const SEED = 1;
const scheme = readMarks(DEFAULT_MARKS);

export async function benchMarking(folder: string): Promise<void> {
  await writeInputs(folder);
  const bare: number[] = [];
  const times = ['one by one', 'marks', 'ratio', 'with feedback', 'ratio', 'target'];
  printHeading('students', 'programs', ...times, 'memory');
  for (const students of SIZES) {
    const programs = madeUpClass(students);
    // A smaller class is the start of a larger one.
    for (const program of programs.slice(bare.length)) bare.push(runBare(program, folder));
    const alone = bare.slice(0, programs.length).reduce((total, seconds) => total + seconds, 0);
    const { marks, all, memoryMiB } = await mark(programs, path.join(folder, `${students}`));
    printRow(
      ...[students, programs.length].map(String),
      `${alone.toFixed(1)} s`,
      ...[marks, all].flatMap((seconds) => [
        `${seconds.toFixed(1)} s`,
        (seconds / alone).toFixed(2),
      ]),
      ...['0.7', `${memoryMiB} MiB`],
    );
  }
}

async function writeInputs(folder: string): Promise<void> {
  const { signal } = new AbortController();
  for (const task of BUILT_IN_TASKS.filter(({ name }) =>
    scheme.some((each) => each.name === name),
  )) {
    fs.mkdirSync(path.join(folder, task.name));
    for (const test of builtInProblem(task.problemId).tests(SEED)) {
      if (task.skippedGroups?.includes(test.group)) continue;
      const { input: text } = await test.load(signal);
      fs.writeFileSync(path.join(folder, task.name, test.name), text);
    }
  }
}

/** The seconds that a shell takes to compile it and run it on its task's inputs. */
function runBare({ task, name, source }: MadeUpProgram, folder: string): number {
  const cwd = fs.mkdtempSync(path.join(folder, 'bare-'));
  const extension = path.extname(name);
  const { publicType = task, mainClass } = extension === '.java' ? javaNames(source, task) : {};
  const file = publicType + extension;
  fs.writeFileSync(path.join(cwd, file), source);
  // The real path, as a launcher's start-up would flatter the judge.
  const python = spawnSync('python3', ['-c', 'import sys; print(sys.executable)']).stdout;
  const [compile, run] = {
    '.py': ['true', `"${String(python).trim()}" ${file}`],
    '.cpp': [`g++ -O2 -o main ${file}`, './main'],
    '.java': [`javac ${file}`, `java ${mainClass}`],
    '.cs': [`mcs -optimize+ -out:main.exe ${file}`, 'mono main.exe'],
  }[extension]!;
  const each = `timeout ${DEFAULT_LIMITS.seconds} ${run} <"$input" >/dev/null 2>&1`;
  const script = `${compile} && for input in "$0"/*; do ${each}; true; done`;
  const start = performance.now();
  const { status, stderr } = spawnSync('sh', ['-c', script, path.join(folder, task)], { cwd });
  assert.equal(status, 0, String(stderr));
  return (performance.now() - start) / 1000;
}

async function mark(programs: readonly MadeUpProgram[], folder: string) {
  for (const { student, name, source } of programs) {
    fs.mkdirSync(path.join(folder, 'class', student), { recursive: true });
    fs.writeFileSync(path.join(folder, 'class', student, name), source);
  }
  // Stepwise's own peak, without the programs'.
  const peak = `data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))`;
  const words = [
    '--import',
    peak,
    inProject('dist', 'cli.js'),
    'mark',
    'class',
    '--out',
    'out',
    '--seed',
    `${SEED}`,
  ];
  const start = performance.now();
  const seconds = (): number => (performance.now() - start) / 1000;
  const child = spawn(process.execPath, words, {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let said = '';
  let marks: number | undefined;
  child.stderr.on('data', (chunk) => {
    said += chunk;
    if (!marks && said.includes('The marks are in')) marks = seconds();
  });
  assert.deepEqual(await once(child, 'close'), [0, null], said);
  assert.ok(marks, said);
  const all = seconds();

  const rows = fs.readFileSync(path.join(folder, 'out', 'marks.csv'), 'utf8').split('\r\n');
  const earned = rows.slice(1, -1).flatMap((row) => row.split(',').slice(2, 2 + scheme.length));
  for (const [at, { student, name, isWrong }] of programs.entries())
    assert.ok(isWrong || earned[at] !== '0', `${student}'s ${name} is right, but got 0.`);
  const peaks = [...said.matchAll(/^peak (\d+)$/gm)].map(([, kibibytes]) => Number(kibibytes));
  return { marks, all, memoryMiB: Math.round(Math.max(...peaks) / 1024) };
}
