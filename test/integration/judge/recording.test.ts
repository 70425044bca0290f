import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import which from 'which';
import { Program } from '../../../src/judge/run/program';
import { recordRun } from '../../../src/judge/trace/record';
import { plainValue, statesOf } from '../../../src/judge/trace/recording';
import { needCompilerFor, needTools } from '../../programs/compilers';
import { useFolder, withEnvironment, withTestRunner } from './support';

// Made up. In each, line 3 adds to the sums, line 6 prints the last, and line 7 crashes if that is 0.
const PREFIX_SUMS = {
  'sums.py': `sums = [0]
def add(x):
    sums.append(sums[-1] + x)
for _ in range(int(input())):
    add(int(input()))
print(sums[-1])
1 // sums[-1]`,
  'sums.c': `#include <stdio.h>
int sums[3], n, size; void add(int x) {
  sums[size + 1] = sums[size] + x; size++; }
int main() { int x; scanf("%d", &n);
  while (n--) { scanf("%d", &x); add(x); }
  printf("%d\\n", sums[size]);
  if (!sums[size]) *(volatile int *)0 = 1; }`,
  'sums.cpp': `#include <vector>
extern "C" int scanf(const char *, ...), printf(const char *, ...); std::vector<int> sums(1); void add(int x) {
  sums.push_back(sums.back() + x); }
int main() { int n, x; scanf("%d", &n);
  while (n--) { scanf("%d", &x); add(x); }
  printf("%d\\n", sums.back());
  if (!sums.back()) *(volatile int *)0 = 1; }`,
  'Sums.java': `import java.util.*; public class Sums { static List<Integer> sums = new ArrayList<>(List.of(0));
  static void add(int x) {
    sums.add(sums.get(sums.size() - 1) + x); }
  public static void main(String[] args) { Scanner in = new Scanner(System.in);
    for (int n = in.nextInt(); n > 0; n--) add(in.nextInt());
    System.out.println(sums.get(2));
    int one = 1 / sums.get(2); } }`,
};

describe('recording a run', function () {
  this.timeout(120_000);
  const folder = useFolder();
  const signal = new AbortController().signal;
  const recorded = (name, source, inputs, { sandbox, seconds } = {}) =>
    withTestRunner(
      async (runner) => {
        const program = await Program.compile(runner, { file: folder.write(name, source) }, signal);
        return Promise.all(inputs.map((input) => recordRun(program, input, signal, seconds)));
      },
      { sandbox },
    );

  async function checkPrefixSums(name, options) {
    const inputs = ['2\n11\n5\n', '2\n1\n-1\n'];
    const [ended, crashed] = await recorded(name, PREFIX_SUMS[name], inputs, options);
    const states = [...statesOf(ended)];
    const calls = states.filter(({ call }) => call.line === 3 && call.name === 'add');
    assert.deepEqual([...new Set(calls.map(({ call }) => call.variables.x))], [11, 5]);
    assert.deepEqual([calls[0].depth, calls[0].call.caller.line], [2, 5]);
    assert.ok(calls[0].read >= 4 && calls[0].read <= 5, `${calls[0].read} bytes are read`);
    const printing = states.find(({ call }) => call.line === 6);
    assert.deepEqual([plainValue(printing.globals.sums), printing.printed], [[0, 11, 16], 0]);
    assert.equal(states.find(({ call }) => call.line === 7).printed, 3);
    assert.deepEqual([ended.ending.kind, crashed.ending.kind], ['ended', 'crashed']);
    assert.equal(crashed.steps.findLast(({ line }) => line > 0).line, 7);
  }

  for (const name of Object.keys(PREFIX_SUMS)) {
    it(`follows the lines, calls, values, input and output of ${name}, in a sandbox if there is one`, async function () {
      needCompilerFor(this, name);
      if (/\.c/.test(name)) needTools(this, ['gdb']);
      await checkPrefixSums(name, {
        sandbox: process.platform === 'linux' ? {} : undefined,
      });
    });
  }

  it('takes each turn of a loop on one line as a step, and shows what is not set as that', async function () {
    needTools(this, ['gcc', 'gdb']);
    const source = 'int main() {\nint a[3];\nfor (int i = 0; i < 2; i++) a[i] = i;\nreturn 0; }';
    const states = [...statesOf((await recorded('a.c', source, ['']))[0])];
    const inLoop = states.filter(({ call }) => call.line === 3);
    assert.deepEqual([...new Set(inLoop.map(({ call }) => call.variables.i))], [undefined, 0, 1]);
    assert.deepEqual(plainValue(states.find(({ call }) => call.line === 4).call.variables.a), [
      0,
      1,
      '?',
    ]);
  });

  it('takes no steps in the making and destroying of an array of objects', async function () {
    needTools(this, ['g++', 'gdb']);
    const source = `#include <vector>
std::vector<int> all[5000];
int main() {
  std::vector<int> own[5000];
  bool seen[2];
  own[0].push_back(1);
}`;
    const [recording] = await recorded('a.cpp', source, ['']);
    assert.deepEqual(
      recording.steps.map(({ line }) => line),
      [4, 5, 6, 0],
    );
    assert.deepEqual(plainValue([...statesOf(recording)][2].call.variables.seen), ['?', '?']);
  });

  it('does the same in lldb, and says what to install where there is no debugger', async function () {
    needTools(this, ['lldb', 'gcc'], { isOptional: true });
    const { PATH } = process.env;
    const link = (tool) =>
      fs.symlinkSync(which.sync(tool, { path: PATH }), path.join(folder.path, tool));
    ['gcc', 'as', 'ld'].forEach(link);
    await withEnvironment({ PATH: folder.path }, async () => {
      await assert.rejects(checkPrefixSums('sums.c'), /gdb or lldb.*[Ii]nstall/s);
      link('lldb');
      await checkPrefixSums('sums.c');
    });
  });

  it("runs none of the program's code to show a value, and summarises long ones", async function () {
    needCompilerFor(this, 'a.py');
    const source = `class Loud(list):
    def __repr__(self): print('shown')
    __iter__ = __len__ = __repr__
a, b = Loud([1]), list(range(1000))
pass`;
    const [recording] = await recorded('a.py', source, ['']);
    const { globals, printed } = [...statesOf(recording)].at(-1);
    assert.deepEqual([plainValue(globals.a), globals.b[1], printed], [[1], 800, 0]);
  });

  it('keeps what it has of a run that never ends', async function () {
    needCompilerFor(this, 'a.py');
    const [{ steps, ending }] = await recorded('a.py', 'x = 0\nwhile True:\n  x = 1 - x', [''], {
      seconds: 1,
    });
    assert.equal(ending.kind, 'cut');
    assert.deepEqual(
      steps.slice(0, 5).map(({ line }) => line),
      [1, 2, 3, 2, 3],
    );
  });
});
