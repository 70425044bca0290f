import * as v from 'valibot';
import { installationOf, partsOf } from '../sandbox';
import { encodingWarnings } from './source';
import type { Tool, Toolchain } from './toolchain';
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
/** Prints the lines that ran, and then all that could have. The program's own output is thrown away. */
const TRACE = `
import dis, os, sys, threading
name = sys.argv.pop()
code = compile(open(name, 'rb').read(), name, 'exec')
def lines_of(code):
    inner = [lines_of(each) for each in code.co_consts if hasattr(each, 'co_code')]
    return {line for _, line in dis.findlinestarts(code) if line}.union(*inner)
ran, report = set(), os.dup(1)
def trace(frame, event, _):
    if frame.f_code.co_filename == name:
        ran.add(frame.f_lineno)
        return trace
def finish():
    os.write(report, str([sorted(ran & lines_of(code)), sorted(lines_of(code) - ran)]).encode())
os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
import atexit; atexit.register(finish)
threading.settrace(trace); sys.settrace(trace)
exec(code, {'__name__': '__main__', '__file__': name})
`;
const TracedSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.tuple([v.array(v.number()), v.array(v.number())]),
);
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
    async tracer(folder) {
      folder.write(FILE_NAME, isDeclared ? source.bytes : source.text);
      folder.write('traced.py', TRACE);
      return async (input) => {
        const { stdout } = await folder.run([...interpreter, 'traced.py', FILE_NAME], input, {
          needs,
        });
        const traced = v.safeParse(TracedSchema, Buffer.concat(stdout).toString());
        return traced.success ? { run: traced.output[0], notRun: traced.output[1] } : undefined;
      };
    },
    needs,
    byHand: [[tool.name, source.file]],
  };
};
