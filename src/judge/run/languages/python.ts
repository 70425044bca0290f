import { existsSync } from 'node:fs';
import path from 'node:path';
import { PYTHON_FILES } from './files';
import { installationOf, partsOf } from '../sandbox';
import { encodingWarnings } from './source';
import {
  type BuildFolder,
  foreignFile,
  pythonRecorder,
  type Tool,
  type Toolchain,
} from './toolchain';
import { pythonDebugBuild } from './debug-builds';

/**
 * Fails on Python 2. The real path skips launchers, whose start-up would count as the program's.
 * It is marked with ">", as Windows's install manager prints a banner on its first run.
 */
const PRINT_PATHS =
  "import sys; sys.stdout.buffer.write(chr(10).join(['', '>' + sys.executable, sys.base_prefix, '']).encode('utf-8'))";
const RUN_DEEP =
  'import runpy, sys; sys.setrecursionlimit(300000); sys.setrecursionlimit = lambda n: None; ' +
  "runpy.run_path(sys.argv[1], run_name='__main__')";
const CHECK_SYNTAX =
  "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
/** A comment on one of the first two lines may name the file's encoding. */
const OTHER_ENCODING = /^(?:.*\r?\n)?[ \t\f]*#.*?coding[:=][ \t]*(?!utf-?8)[-\w.]+/i;
const FILE_NAME = 'submitted.py';

const PYTHON: Tool = {
  title: 'Python 3',
  probes: () => ['python3', 'python', 'py'].map((name) => [name, '-c', PRINT_PATHS]),
  install: {
    linux: 'it (on Debian or Ubuntu: sudo apt install python3)',
    darwin: 'it (brew install python)',
    win32: 'it from python.org or the Microsoft Store',
  },
};

export const python: Toolchain = async (build, source) => {
  const tool = await build.find(PYTHON);
  const [, executable = tool.path, home = ''] = /^>(.*)\r?\n(.*)/m.exec(tool.stdout) ?? [];
  const interpreter = [executable, '-X', 'utf8'];
  const needs = [...installationOf(executable), ...partsOf(home)];
  const isDeclared = source.oddity === 'legacy' && OTHER_ENCODING.test(source.text);
  build.write(FILE_NAME, isDeclared ? source.bytes : source.text);
  return {
    fileName: FILE_NAME,
    compilation: await build.compile([...interpreter, '-S', '-c', CHECK_SYNTAX, FILE_NAME], {
      needs,
    }),
    warnings: encodingWarnings(source, 'Python', isDeclared ? [] : ['wide', 'legacy']),
    run: () => [...interpreter, FILE_NAME],
    runDeep: [...interpreter, '-c', RUN_DEEP, FILE_NAME],
    forDebugger: async (folder) => pythonDebugBuild(folder, source, executable),
    server: async () => ({
      command: [
        ...interpreter,
        '-B',
        '-c',
        foreignFile('server.py'),
        FILE_NAME,
        importsOf(source.text, build),
      ],
    }),
    async recorder(other) {
      other.write(FILE_NAME, isDeclared ? source.bytes : source.text);
      const { script, environment } = pythonRecorder(other, 'python', FILE_NAME);
      return { command: [...interpreter, script], environment };
    },
    grammar: 'python',
    needs,
    byHand: [[tool.name, source.file]],
  };
};

/**
 * The imports that a server may load once for all runs. The program's own modules are left out, as
 * they must start afresh.
 */
function importsOf(text: string, { folder }: BuildFolder): string {
  return PYTHON_FILES.named(text)
    .filter((file) => !file.endsWith('__init__.py'))
    .map((file) => file.replace(/\.py$/, '').split('/'))
    .filter(([top]) => ![top, `${top}.py`].some((own) => existsSync(path.join(folder, own))))
    .map((parts) => parts.join('.'))
    .join();
}
