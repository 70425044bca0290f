import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import which from 'which';
import { needCompilerFor, needTools } from '../../programs/compilers';
import { given, judgeFile, useFolder, withEnvironment } from './support';

const tests = given('1\n------------\n');
const latin1 = (text) => Buffer.from(text, 'latin1');
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const javaMain = (body = 'System.out.println(0);') =>
  `public static void main(String[] a) { ${body} }`;
const cppMain = (body, before = '') =>
  `#include <cstdio>\n${before}\nint main() {\n${body}\nputs("0");\n}\n`;
const csMain = (value = '0') =>
  `class P { static void Main() { System.Console.WriteLine(${value}); } }`;

/** Each row: the files, of which the first is judged; the verdict; and each warning's id and line. */
const rows = {
  'Python in Latin-1': [{ 'peg.py': latin1('print(0)\n# café') }, 'accepted', 'encoding:2'],
  'Python that declares Latin-1': [
    { 'peg.py': latin1('# coding: latin-1\nprint(ord("é") - 233)') },
    'accepted',
  ],
  'Python with a byte-order mark': [{ 'peg.py': '\ufeffprint(0)' }, 'accepted'],
  'Python that prints a byte-order mark': [
    { 'peg.py': 'print("\\ufeff0")' },
    'accepted',
    'output-encoding',
  ],
  'C++ in UTF-16': [{ 'peg.cpp': utf16(cppMain('')) }, 'accepted', 'encoding:1'],
  'C# in UTF-16': [{ 'peg.cs': utf16(csMain()) }, 'accepted'],
  'Java with a byte-order mark, a package and another name': [
    { 'peg.java': `\ufeff//\npackage a.b;\npublic class Main { ${javaMain()} }` },
    'accepted',
    ...['encoding:1', 'class-name:3', 'package:2'],
  ],
  'Java whose main class is neither public nor named for the file': [
    { 'peg.java': `class Main { ${javaMain()} }` },
    'accepted',
    'class-name:1',
  ],
  'Java with a second main': [
    { 'peg.java': `class Gen { ${javaMain('')} }\nclass peg { ${javaMain()} }` },
    'accepted',
  ],
  'Python that imports a second file': [
    { 'peg.py': 'import sys\nimport os, helper as h\nprint(0)', 'helper.py': '' },
    'accepted',
    'second-file:2',
  ],
  'Python that does without its second file': [
    {
      'peg.py': 'try:\n    from tools.debug import log\nexcept ImportError: print(0)',
      'tools/debug.py': '',
    },
    'accepted',
    'second-file:2',
  ],
  'C++ that includes a second file': [
    { 'peg.cpp': cppMain('', '#include "board.h"'), 'board.h': '' },
    'accepted',
    'second-file:2',
  ],
  'C++ that links with a second file': [
    {
      'peg.cpp': cppMain('solve();', 'void solve();'),
      'solve.cpp': 'void solve() {}',
      'old.cpp': cppMain('solve();'),
    },
    'accepted',
    'second-file:2',
  ],
  'Python that loads a second file by name': [
    { 'peg.py': 'x = 1; import a\n__import__("b"); print(0)', 'a.py': '', 'b.py': '' },
    'accepted',
    ...['second-file:1', 'second-file:2'],
  ],
  'Java that uses a second file': [
    {
      'peg.java': `class peg {\n${javaMain('new Board(); System.out.println(0);')} }`,
      'Board.java': 'class Board {}',
      'Old.java': 'class peg {}',
    },
    'accepted',
    'second-file:2',
  ],
  'C that opens a file only at home': [
    { 'peg.cpp': cppMain('#ifndef ONLINE_JUDGE\nreturn 1;\n#endif') },
    'accepted',
  ],
  'JavaScript with a module': [
    { 'peg.js': 'console.log(require("./zero"));', 'zero.js': 'module.exports = 0;' },
    'accepted',
    'second-file:1',
  ],
  'JavaScript with a slip': [{ 'peg.js': 'console.log(0' }, 'compile error'],
  'Rust with a module': [
    {
      'peg.rs': 'mod zero;\nfn main() { println!("{}", zero::ZERO); }',
      'zero.rs': 'pub const ZERO: i32 = 0;',
    },
    'accepted',
    'second-file:1',
  ],
  'C# that uses a second file': [
    { 'peg.cs': csMain('Board.Zero'), 'Board.cs': 'class Board { public const int Zero = 0; }' },
    'accepted',
    'second-file:1',
  ],
  'C++20': [
    { 'peg.cpp': cppMain('static_assert(Any<int>);', 'template <class> concept Any = true;') },
    'accepted',
    'language-version',
  ],
  'C++17 that is not C++20': [{ 'peg.cpp': cppMain('int requires = 0;') }, 'accepted'],
  'C++ that passes in spite of a bad index': [
    { 'peg.cpp': cppMain('volatile int at = 4;\nvolatile int x = a[at];', 'int a[4];') },
    'accepted',
    'undefined-behaviour:5',
  ],
  'C++ that passes in spite of an index past the size of a vector': [
    { 'peg.cpp': cppMain('std::vector<int> v; v.reserve(9);\nv[2] = 1;', '#include <vector>') },
    'accepted',
    'undefined-behaviour:5',
  ],
  'C++ that passes, with a compiler warning and a leak': [
    { 'peg.cpp': cppMain('int x = 0; if (x = 0) return 1; new int;') },
    'accepted',
  ],
  'C++ that fails, with a compiler warning': [
    { 'peg.cpp': cppMain('int x = 0;\nif (x = 1) puts("7");') },
    'wrong answer',
    'compiler-warning:5',
  ],
};

describe('warning before a program is handed in', () => {
  const folder = useFolder();
  const judgeOne = (name, source, options) =>
    judgeFile(folder.write(name, source), { tests, ...options });

  for (const [title, [files, expectedVerdict, ...expected]] of Object.entries(rows)) {
    it(`judges ${title}`, async function () {
      const [file] = Object.entries(files).map(([name, text]) => folder.write(name, text));
      needCompilerFor(this, file);
      const { verdict, warnings } = await judgeFile(file, {
        tests,
        explains: file.endsWith('.cpp'),
      });
      const marks = warnings.map(({ id, line }) => (line ? `${id}:${line}` : id));
      assert.deepEqual([verdict, ...marks], [expectedVerdict, ...expected]);
    });
  }

  it('judges a Java file by the name that it is handed in under', async function () {
    needCompilerFor(this, 'peg.java');
    const file = folder.write('peg-1.java', `public class peg { ${javaMain()} }`);
    assert.deepEqual((await judgeFile(file, { tests, submittedAs: 'peg.java' })).warnings, []);
  });

  const crashes = {
    'a large local array': [
      cppMain(
        'int n = getchar();\nvolatile int big[30000][30000];\nfor (auto& row : big) row[n] = 1;',
      ),
      5,
      /stack overflow.* big takes 3,434 MiB/,
    ],
    'endless recursion': [
      cppMain('f(1);', 'int f(int n) { volatile int x = n; return f(x + 1) ^ x; }'),
      2,
      /stack overflow, from recursion/,
    ],
    'a null pointer': [cppMain('volatile int* volatile p = 0;\n*p = 1;'), 5, /null pointer/],
    'an uncaught exception': [cppMain('if (getchar())\nthrow 1;'), 5, /SIGABRT .* at line 5\.$/],
  };
  for (const [title, [source, line, message]] of Object.entries(crashes)) {
    it(`gives the line of ${title} in C++`, async function () {
      if (process.platform !== 'linux') this.skip();
      needCompilerFor(this, 'peg.cpp');
      const { result } = (await judgeOne('peg.cpp', source)).counterexample;
      assert.match(result.message, message);
      assert.equal(result.crashLine, line);
    });
  }

  it('names the standard in a compile error, and tells a C++20 program of its own slip alone', async function () {
    needCompilerFor(this, 'peg.cpp');
    const errorOf = async (before) => {
      const { standard, errors } = (await judgeOne('peg.cpp', cppMain('missing();', before)))
        .compileError;
      return [standard, errors.map(({ line }) => line)];
    };
    assert.deepEqual(await errorOf(''), ['C++17', [4]]);
    assert.deepEqual(await errorOf('template <class> concept Any = true;'), ['C++20', [4]]);
  });

  describe('with other tools on PATH', () => {
    const script = (name, text) =>
      fs.chmodSync(folder.write(`bin/${name}`, `#!/bin/sh\n${text}\n`), 0o755);
    const withBinFirst = (work) =>
      withEnvironment({ PATH: `${folder.path}/bin:${process.env.PATH}` }, work);

    beforeEach(function () {
      if (process.platform === 'win32') this.skip();
    });

    it('takes java from beside javac', async function () {
      needCompilerFor(this, 'peg.java');
      script(
        'java',
        '[ "$1" = -version ] && echo 1.8 && exit 0\necho UnsupportedClassVersionError >&2; exit 1',
      );
      const report = await withBinFirst(() => judgeOne('peg.java', `class peg { ${javaMain()} }`));
      assert.equal(report.verdict, 'accepted');
    });

    it("uses the stand-in for a <bits/stdc++.h> that the compiler cannot compile, as MinGW 8's", async function () {
      needCompilerFor(this, 'peg.cpp');
      folder.write('broken/bits/stdc++.h', '#include <bits/fs_path.h>');
      folder.write('broken/bits/fs_path.h', '#error no match for operator!=');
      script('g++', `exec '${which.sync('g++')}' -isystem "$(dirname "$0")/../broken" "$@"`);
      const source =
        '#include <bits/stdc++.h>\nint main() { char s[2] = ""; std::to_chars(s, s + 1, 0); puts(s); }';
      const report = await withBinFirst(() => judgeOne('peg.cpp', source, { explains: false }));
      assert.equal(report.verdict, 'accepted', report.compileError?.output);
    });

    it('uses dotnet where Mono is missing', async function () {
      needTools(this, ['dotnet'], { isOptional: true });
      const onlyDotnet = (work) =>
        withEnvironment({ PATH: path.dirname(fs.realpathSync(which.sync('dotnet'))) }, work);
      const judged = (source) => onlyDotnet(() => judgeOne('peg.cs', source, { explains: false }));
      assert.deepEqual((await judged(csMain())).warnings, []);
      const newer = await judged('System.Console.WriteLine(0);');
      assert.deepEqual([newer.verdict, newer.warnings[0].id], ['accepted', 'language-version']);
      assert.equal((await judged(`\n${csMain('int.Parse("x")')}`)).tests[0].crashLine, 2);
      assert.equal((await judged(`\n${csMain('missing')}`)).compileError.errors[0].line, 2);
    });
  });
});
