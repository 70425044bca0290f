import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { unescape } from 'es-toolkit';
import { sourceOf } from '../../programs/source';
import { inProject } from '../../support/paths';
import { useFolder } from '../judge/support';

export const CLI = inProject('dist', 'cli.js');

export const RIGHT = sourceOf('peg.py');
export const ONE_WAY = sourceOf('peg.py', ['(1, -1)', '(1,)']);
/** Fails with no diagnosis, and soon. */
export const BROKEN = 'print(';

export const largestWith = (answer) =>
  `input()\nxs = [int(x) for x in input().split()]\nprint(${answer})\n`;

/** The files of a made-up assignment: the largest of some numbers. */
export const LARGEST = {
  'sample/1.in': '3\n1 2 3\n',
  'sample/1.ans': '3\n',
  'secret/tricky.in': '3\n871 987 763\n',
  'secret/tricky.ans': '987\n',
  'reference.py': largestWith('max(xs)'),
  'input.ctd': 'INT(1, 20, n) NEWLINE REP(n, SPACE) INT(-1000, 1000) END NEWLINE',
};

/** With this format, the first generated input shows up a program that starts its maximum at 0. */
export const NEGATIVE = { 'input.ctd': LARGEST['input.ctd'].replace('-1000, 1000', '-1000, -1') };

function textOfPage(page) {
  return unescape(
    page.replace(/<iframe[^]*?<\/iframe>|<(style|script)>[^]*?<\/\1>|<[^>]*>/g, ' '),
  ).replace(/\s+/g, ' ');
}

/** Gives each test an empty folder, in which `mark` marks into `out`. */
export function useMarking() {
  const folder = useFolder();
  const inFolder = (name) => path.join(folder.path, name);
  const read = (name) => fs.readFileSync(inFolder(`out/${name}`), 'utf8');

  function start(line, env = {}) {
    let child;
    const ended = new Promise((resolve) => {
      const words = [CLI, 'mark', '--out', 'out', ...line.split(' ')];
      const options = { cwd: folder.path, env: { ...process.env, ...env } };
      child = execFile(process.execPath, words, options, (error, stdout, stderr) =>
        resolve({ status: error?.signal ?? error?.code ?? 0, said: stdout + stderr }),
      );
    });
    return { child, ended };
  }

  return {
    folder,
    inFolder,
    read,
    start,
    stepwise: (line) =>
      execFileSync(process.execPath, [CLI, ...line.split(' ')], {
        cwd: folder.path,
        encoding: 'utf8',
      }),
    rows: () => read('marks.csv').trim().split('\r\n').slice(1),
    textOf: (name) => textOfPage(read(name)),
    hand: (programs, into = 'class') =>
      Object.entries(programs).forEach(([name, text]) => folder.write(`${into}/${name}`, text)),
    async mark(line, { status = 0, env } = {}) {
      const ending = await start(line, env).ended;
      assert.equal(ending.status, status, ending.said);
      return ending.said;
    },
  };
}
