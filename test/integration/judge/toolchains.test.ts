import assert from 'node:assert/strict';
import { javaNames } from '../../../src/judge/run/languages/java';
import { needCompilerFor } from '../../programs/compilers';
import { sourceOf } from '../../programs/source';
import { builtIn, judgeFile, useFolder } from './support';

describe('compiling programs', () => {
  const folder = useFolder();
  const tests = builtIn('sample');

  const broken = {
    'peg.py': 'x = 1\n\nif x print(x)\n',
    'peg.cpp': '#warning not an error\nint main() {\n  return missing;\n}\n',
    'peg.java': 'class Peg {\n  public static void main(String[] args) {\n    missing();\n  }\n}\n',
    'peg.cs': 'class Peg {\n  static void Main() {\n    Missing();\n  }\n}\n',
  };
  for (const [name, source] of Object.entries(broken)) {
    it(`links a compile error in ${name} to its line`, async function () {
      needCompilerFor(this, name);
      const file = folder.write(name, source);
      const { compileError, tests: results } = await judgeFile(file, { tests });
      assert.deepEqual(
        compileError.errors.map(({ line }) => line),
        [3],
      );
      assert.match(compileError.errors[0].message, /missing|symbol|syntax/i);
      assert.ok(compileError.output.includes(file));
      assert.deepEqual(results, []);
    });
  }

  it('has a stand-in for <bits/stdc++.h> that is enough for a C++ solution', async function () {
    needCompilerFor(this, 'peg.cpp');
    const source = sourceOf('peg.cpp').replace(/^#include.*/gm, '');
    const file = folder.write('peg.cpp', `#include "fallback/bits/stdc++.h"\n${source}`);
    assert.equal((await judgeFile(file, { tests })).passed, 1);
  });

  const crashing = {
    'peg.py': ['def f():\n    return 1 // 0\nf()\n', /ZeroDivisionError/, 2],
    'peg.cpp': [
      'int main() {\n  *(volatile int*)0 = 1;\n}\n',
      /SIGSEGV|SIGILL|exit code/,
      undefined,
    ],
    'peg.java': [
      'class Peg {\n  static void f() { Integer.parseInt("x"); }\n  public static void main(String[] a) { f(); }\n}\n',
      /NumberFormatException/,
      2,
    ],
    'peg.cs': ['class Peg {\n  static void Main() { int.Parse("x"); }\n}\n', /FormatException/, 2],
  };
  for (const [name, [source, message, line]] of Object.entries(crashing)) {
    it(`says why and where ${name} crashed`, async function () {
      needCompilerFor(this, name);
      const [result] = (await judgeFile(folder.write(name, source), { tests })).tests;
      assert.equal(result.verdict, 'runtime error');
      assert.match(result.message, message);
      assert.equal(result.crashLine, line);
    });
  }

  it('takes a source file with a byte-order mark and non-Latin letters', async function () {
    needCompilerFor(this, 'laptops.java');
    const file = folder.write('laptops.java', `\ufeff// 六 задание\n${sourceOf('laptops.java')}`);
    assert.equal((await judgeFile(file, { tests })).passed, 1);
  });

  it("uses the user's commands, with each path as one argument and no shell", async () => {
    const file = folder.write(
      'peg.txt',
      'console.log("2\\n4\\n12\\n2\\n2"); console.error(process.argv[2])',
    );
    const commands = {
      compile: `"${process.execPath}" -e "fs.copyFileSync(process.argv[1], 'built.js')" {source}`,
      run: `"${process.execPath}" {folder}/built.js $HOME;*`,
    };
    const [{ verdict, stderr }] = (await judgeFile(file, { tests, commands })).tests;
    assert.deepEqual([verdict, stderr], ['accepted', '$HOME;*']);
  });

  it('says what to do about a language that it does not know, or a command that is missing', async () => {
    const file = folder.write('peg.go', '');
    await assert.rejects(judgeFile(file), /not C\+\+, C, .* or Python.*--run/);
    const commands = { compile: 'no-such-compiler {source}' };
    await assert.rejects(judgeFile(file, { commands }), /no-such-compiler could not be started/);
  });
});

describe("finding Java's main class", () => {
  const main = 'public static void main(String[] args) {}';
  const rows = [
    [`class Helper {} class Solver { ${main} }`, undefined, 'Solver'],
    [`package a.b; public final class Peg { ${main} }`, 'Peg', 'a.b.Peg'],
    [`public class Peg { public class Inner {} static class App { ${main} } }`, 'Peg', 'Peg$App'],
    [`class Try { ${main} } public class Peg { ${main} }`, 'Peg', 'Peg'],
    [
      `// public class Old {\nclass A { char c = '{'; String s = "class B {"; } /* } */ class C { ${main} }`,
      undefined,
      'C',
    ],
    [
      `class A { Object o = A.class; int[] x = {1}; void f() { if (true) {} } ${main} }`,
      undefined,
      'A',
    ],
  ];
  for (const [source, publicType, mainClass] of rows) {
    it(`finds ${mainClass}`, () => assert.deepEqual(javaNames(source), { publicType, mainClass }));
  }
});
