// The programs here are made up. Each does what the first word of its input says.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Program } from '../../../src/judge/run/program';
import { needCompilerFor } from '../../programs/compilers';
import { useFolder, withEnvironment, withTestRunner } from './support';

const PROGRAMS = {
  'a.cpp': `#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <unistd.h>
int runs;
int main(int, char**) {
  std::string word; std::cin >> word;
  std::cout << ++runs << (fopen("left", "r") ? "!" : "") << std::flush;
  if (word == "file") fopen("left", "w");
  if (word == "exit") exit(3);
  if (word == "halt") _exit(4);
  if (word == "crash") abort();
  if (word == "thread" && fork() == 0) pause();
  if (word == "thread") puts("late");
  while (word == "flood") puts("flood flood flood");
  for (volatile bool b = word == "loop"; b;);
}`,
  'a.py': `import math, os, sys, threading, time
math.runs = getattr(math, 'runs', 0) + 1
word = input()
print(math.runs, end='!' * os.path.exists('left'), flush=True)
if word == 'file': open('left', 'w')
if word == 'exit': sys.exit(3)
if word == 'halt': os._exit(4)
if word == 'crash': 1 // 0
if word == 'thread': threading.Thread(target=lambda: (time.sleep(0.02), print('late'))).start()
while word == 'flood': print('flood ' * 99)
while word == 'loop': pass`,
  'a.java': `public class a { static int runs; static java.util.Scanner in = new java.util.Scanner(System.in);
public static void main(String[] args) throws Exception {
  String word = in.next();
  System.out.print(++runs + (new java.io.File("left").exists() ? "!" : ""));
  if (word.equals("file")) new java.io.File("left").createNewFile();
  if (word.equals("exit")) System.exit(3);
  if (word.equals("halt")) { System.out.flush(); Runtime.getRuntime().halt(4); }
  if (word.equals("crash")) throw new Error();
  if (word.equals("thread")) new Thread(() -> System.out.println("late")).start();
  while (word.equals("flood")) System.out.println("flood flood flood flood flood flood");
  while (word.equals("loop"));
} }`,
};
const ENDINGS = {
  plain: /^1 $/,
  file: /^1 $/,
  exit: /^1 exit code 3$/,
  halt: /^1 exit code 4$/,
  crash: /^1 (SIGABRT|exit code 1)$/,
  thread: /^1late\n $/,
  flood: /^output limit$/,
  loop: /^time limit$/,
};
const { signal } = new AbortController();

async function endingOf(program, word, given = signal) {
  const limits = {
    seconds: word === 'loop' && given === signal ? 0.2 : 30,
    outputMiB: 0.01,
    memoryMiB: 512,
  };
  const run = await program.run(`${word}\nunread\n`, limits, given, { isFast: true });
  // An ordinary run is made if the program takes its server with it.
  assert.ok(run.isFast || word === 'halt', 'It was not a fast run.');
  return run.exceeded ?? `${Buffer.concat(run.stdout)} ${run.failure ?? ''}`;
}

function processesIn(folder) {
  return fs.readdirSync('/proc').filter((pid) => {
    try {
      return fs.readlinkSync(`/proc/${pid}/cwd`).startsWith(folder);
    } catch {
      return false;
    }
  });
}

describe('fast runs', function () {
  this.timeout(120_000);
  const folder = useFolder();

  async function checkIsolation(file, options, words = Object.keys(ENDINGS)) {
    let root;
    await withTestRunner(async (runner) => {
      root = path.dirname(runner.newFolder());
      const program = await Program.compile(runner, { file }, signal);
      for (const word of words) {
        assert.match(await endingOf(program, word), ENDINGS[word], word);
        assert.equal(await endingOf(program, 'plain'), '1 ', `after ${word}`);
      }
      await assert.rejects(endingOf(program, 'loop', AbortSignal.timeout(50)));
      assert.equal(await endingOf(program, 'plain'), '1 ');
    }, options);
    assert.deepEqual(processesIn(root), []);
  }

  beforeEach(function () {
    if (process.platform !== 'linux') this.skip();
  });

  for (const [name, source] of Object.entries(PROGRAMS)) {
    for (const sandbox of [undefined, {}]) {
      it(`of ${name} keep nothing between them${sandbox ? ', in the sandbox' : ''}`, function () {
        needCompilerFor(this, name);
        return checkIsolation(folder.write(name, source), { sandbox });
      });
    }
  }

  it('of Python keep nothing where it cannot fork, as on Windows', function () {
    needCompilerFor(this, 'a.py');
    const PYTHONPATH = path.dirname(
      folder.write('site/sitecustomize.py', 'import os\ndel os.fork'),
    );
    const words = Object.keys(ENDINGS).filter((word) => word !== 'flood');
    return withEnvironment({ PYTHONPATH }, () =>
      checkIsolation(folder.write('a.py', PROGRAMS['a.py']), {}, words),
    );
  });

  it('give a compiled program its arguments and files, and report those that it makes', async function () {
    needCompilerFor(this, 'a.c');
    const source =
      '#include <stdio.h>\nint main(int n, char** v) { fprintf(fopen("made", "w"), "%s%c", v[1], fgetc(fopen("given", "r"))); }';
    await withTestRunner(async (runner) => {
      const program = await Program.compile(runner, { file: folder.write('a.c', source) }, signal);
      for (const text of ['x', 'y']) {
        const options = { isFast: true, args: [text + text], files: [{ name: 'given', text }] };
        const run = await program.run(
          '',
          { seconds: 5, outputMiB: 1, memoryMiB: 64 },
          signal,
          options,
        );
        assert.deepEqual(
          [run.isFast, run.filesMade],
          [true, [{ name: 'made', text: text.repeat(3) }]],
        );
      }
    });
  });
});
