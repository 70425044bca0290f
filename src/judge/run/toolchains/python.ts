import { installationOf, partsOf } from '../sandbox';
import { pythonSecondFiles } from './second-file';
import { encodingWarnings } from './source';
import type { Toolchain } from './toolchain';
import type { Tool } from './tools';

/** Fails on Python 2. The real path skips launchers, whose start-up would count as the program's. */
const PRINT_PATHS =
  "import sys; sys.stdout.buffer.write((sys.executable + chr(10) + sys.base_prefix).encode('utf-8'))";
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

export const python: Toolchain = async (workshop, source) => {
  const tool = await workshop.find(PYTHON);
  const [executable, home] = tool.stdout.split('\n');
  const interpreter = [executable, '-X', 'utf8'];
  const needs = [...installationOf(executable), ...partsOf(home)];
  const isDeclared = source.oddity === 'legacy' && OTHER_ENCODING.test(source.text);
  workshop.write(FILE_NAME, isDeclared ? source.bytes : source.text);
  return {
    fileName: FILE_NAME,
    compilation: await workshop.compile([...interpreter, '-c', CHECK_SYNTAX, FILE_NAME], { needs }),
    warnings: [
      ...encodingWarnings(source, 'Python', isDeclared ? [] : ['wide', 'legacy']),
      ...pythonSecondFiles(source),
    ],
    run: () => [...interpreter, FILE_NAME],
    needs,
    byHand: [[tool.name, source.file]],
  };
};
