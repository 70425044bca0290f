import path from 'node:path';
import { lineAt } from '../../../base/text/lines';
import { UserError } from '../../../base/user-error';
import type { Limits } from '../../limits';
import type { Warning } from '../../results';
import { type Command, type Compilation, IS_LINUX, IS_WINDOWS } from '../execution';
import { withOverflowChecks } from './checked-java';
import { encodingWarnings, type SourceFile } from './source';
import {
  besideOrOnPath,
  type BuildFolder,
  type CommandNeeds,
  type DebugBuild,
  foreignFile,
  type FoundTool,
  type Tool,
  type Toolchain,
} from './toolchain';
import { javaDebugSource, mainLineOf } from './debug-builds';

const INSTALL_JDK = {
  linux: 'a JDK (on Debian or Ubuntu: sudo apt install default-jdk)',
  darwin: 'a JDK (brew install --cask temurin)',
  win32: 'a JDK, such as Eclipse Temurin',
};

const JAVAC: Tool = {
  title: 'Java compiler (javac)',
  probes: () => [['javac', '-version']],
  install: INSTALL_JDK,
};

/** Prefers the `java` beside javac, as an older one on PATH could not load what javac writes. */
const JAVA: Tool = {
  title: 'Java runtime (java)',
  probes: () =>
    besideOrOnPath('javac', IS_WINDOWS ? 'java.exe' : 'java').map((java) => [java, '-version']),
  install: INSTALL_JDK,
};

/** A killed JVM would leave its performance data behind, outside the runner's folder. */
const JVM_OPTIONS = ['-XX:-UsePerfData', '-XX:+UseSerialGC'];
/** On Windows, Java would otherwise read and print in the system's code page. */
const UTF_8 = ['-Dfile.encoding=UTF-8', '-Dstdout.encoding=UTF-8'];
/** The heap starts small, so that the peak says what the program needs and not what the machine has. */
const LEAST_HEAP_MIB = 32;
/** One large array must fit in the old generation, which is two thirds of the heap. */
const HEAP_FACTOR = 1.5;

/** The JVM needs as much memory again to report an overflow, and seconds to do so. */
const MAX_STACK_MIB = 256;

const QUICK_START = ['-XX:TieredStopAtLevel=1'];
/** Joining strings the newer way costs milliseconds each time that a class is loaded. */
const JAVAC_OPTIONS = [
  '-encoding',
  'UTF-8',
  '-XDstringConcat=inline',
  '-Xmaxerrs',
  '2000',
  '-cp',
  '.',
  '-d',
  '.',
];
/** A server gives a program its streams through `System.in` and `System.out` alone. */
const BYPASSES_SYSTEM = /FileDescriptor|\/dev\/std/;
const ARCHIVE = 'javac.jsa';
const WARM_UP =
  'class Warm { Object warm(java.util.List<Integer> all) { return all.stream().map(each -> "" + each); } }';

export const java: Toolchain = async (build, source) => {
  const [compiler, runtime] = await Promise.all([build.find(JAVAC), build.find(JAVA)]);
  const names = javaNames(source.text, source.stem);
  const { publicType = 'Submitted', mainClass = publicType } = names;
  const fileName = `${publicType}.java`;
  const access = {
    needs: [...compiler.needs, ...runtime.needs],
    // The JVM decodes paths by the locale, and under C cannot find a folder with other letters.
    environment: IS_LINUX ? { LC_ALL: 'C.UTF-8' } : undefined,
  };
  const javac: Javac = (folder, args) => compileIn(folder, [compiler.path, ...args], access);
  build.write(fileName, source.text);
  const compilation = await javac(build, [fileName]);

  // A 32-bit JVM would not start with a large heap or stack.
  const takesLimits = runtime.stderr.includes('64-Bit');
  const jvm = (limits: Limits): Command => [
    runtime.path,
    ...JVM_OPTIONS,
    ...UTF_8,
    ...(takesLimits ? sizesFor(limits) : []),
  ];
  const foreign = (name: string): Promise<string | undefined> =>
    compiledForeign(name, build, compiler, javac);
  const program = { source, ...names, fileName, mainClass, runtime: runtime.path, javac, foreign };
  const isNamedForIt = (names.publicType ?? source.stem) === source.stem;
  return {
    ...access,
    fileName,
    compilation,
    warnings: [
      ...encodingWarnings(source, 'javac', ['marked', 'wide', 'legacy']),
      ...nameWarnings(source, names),
    ],
    run: (limits) => [...jvm(limits), '-cp', '.', mainClass],
    async server(limits) {
      const folder = !BYPASSES_SYSTEM.test(source.text) && (await foreign('Server.java'));
      if (!folder) return undefined;
      return {
        command: [...jvm(limits), ...QUICK_START, '-cp', folder, 'stepwise.Server', mainClass],
        needs: [folder],
      };
    },
    recorder: (other, text) => recorderIn(other, { ...program, source: { ...source, text } }),
    grammar: 'java',
    checked: async (other) =>
      java(other, { ...source, text: await withOverflowChecks(source.text) }),
    forDebugger: (other) => debugBuildIn(other, program),
    outOfMemory: takesLimits ? /OutOfMemoryError: Java heap space/ : undefined,
    byHand: isNamedForIt
      ? [
          ['javac', '-d', '.', source.file],
          ['java', '-cp', '.', mainClass],
        ]
      : [['java', source.file]],
  };
};

type Javac = (build: BuildFolder, args: Command) => Promise<Compilation>;

interface JavaProgram {
  readonly source: SourceFile;
  readonly fileName: string;
  readonly publicType?: string;
  readonly mainClass: string;
  readonly runtime: string;
  readonly javac: Javac;
  /** Compiles one of Stepwise's own classes, and gives its folder. */
  foreign(name: string): Promise<string | undefined>;
}

async function recorderIn(
  build: BuildFolder,
  { source, fileName, mainClass, runtime, javac, foreign }: JavaProgram,
): Promise<CommandNeeds & { command: Command }> {
  build.write(fileName, source.text);
  const [folder] = await Promise.all([foreign('Recorder.java'), javac(build, ['-g', fileName])]);
  if (!folder)
    throw new UserError(
      'This Java has no debugging interface (JDI). Install a whole JDK, of version 11 or later.',
    );
  const recorder = [runtime, ...JVM_OPTIONS, ...QUICK_START, '-cp', folder, 'stepwise.Recorder'];
  return {
    command: [...recorder, fileName, mainClass, `.${path.delimiter}${folder}`],
    needs: [folder],
  };
}

async function debugBuildIn(
  build: BuildFolder,
  { source, fileName, publicType, mainClass, runtime, javac }: JavaProgram,
): Promise<DebugBuild | undefined> {
  // A debugger finds the source by the name that the classes record.
  const name = publicType === undefined ? path.basename(source.file) : fileName;
  build.write(name, javaDebugSource(source, mainClass));
  if ((await javac(build, ['-g', `./${name}`])).hasFailed) return undefined;
  return { language: 'Java', program: mainClass, runtime, stopLine: mainLineOf(source) };
}

async function compileIn(
  build: BuildFolder,
  [javac, ...args]: Command,
  access: Required<Pick<CommandNeeds, 'needs'>>,
): Promise<Compilation> {
  const options = [
    ...[...JVM_OPTIONS, ...QUICK_START, '-Duser.language=en'].map((option) => `-J${option}`),
    ...JAVAC_OPTIONS,
  ];
  // An archive of javac's own classes saves a third of its time. Before Java 13, making one fails.
  const cache = await build.cache('javac', (shared) => {
    shared.write('Warm.java', WARM_UP);
    return shared.compile(
      [javac, ...options, `-J-XX:ArchiveClassesAtExit=${ARCHIVE}`, 'Warm.java'],
      access,
    );
  });
  if (cache)
    options.push(`-J-XX:SharedArchiveFile=${path.join(cache, ARCHIVE)}`, '-J-Xlog:disable');
  return build.compile([javac, ...options, ...args, ...build.sources(['java'])], {
    ...access,
    needs: [...access.needs, ...(cache ? [cache] : [])],
  });
}

function compiledForeign(
  name: string,
  build: BuildFolder,
  { stdout, stderr }: FoundTool,
  javac: Javac,
): Promise<string | undefined> {
  const source = foreignFile(name);
  return build.shared(`${stdout} ${stderr} ${source}`, (shared) => {
    shared.write(name, source);
    return javac(shared, [name]);
  });
}

function sizesFor({ memoryMiB, stackMiB }: Limits): string[] {
  return [
    `-Xms${LEAST_HEAP_MIB}m`,
    `-Xmx${Math.max(LEAST_HEAP_MIB, Math.ceil(HEAP_FACTOR * memoryMiB))}m`,
    ...(stackMiB ? [`-Xss${Math.min(stackMiB, MAX_STACK_MIB)}m`] : []),
  ];
}

/** An automarker compiles peg.java, and then runs the class `peg`. */
function nameWarnings(
  { name, stem, text }: SourceFile,
  { publicType, mainClass }: ReturnType<typeof javaNames>,
): Warning[] {
  const warnings: Warning[] = [];
  const [ownName = stem, ...packageParts] = mainClass?.split('.').reverse() ?? [];
  const lineOf = (type: string): number =>
    lineAt(text, text.indexOf(`class ${type.split('$').at(-1)}`));
  if (publicType !== undefined && publicType !== stem) {
    const message =
      `${name} will not build as it is: its public class is ${publicType}, and javac wants a public ` +
      'class to be named exactly like its file.';
    warnings.push({ id: 'class-name', message, line: lineOf(publicType) });
  } else if (ownName !== stem) {
    const message =
      `The main method of ${name} is in the class ${ownName}, so "java ${stem}" will not start it. ` +
      'Put it in a class that is named exactly like the file.';
    warnings.push({ id: 'class-name', message, line: lineOf(ownName) });
  }
  if (packageParts.length > 0) {
    const message = `${name} will not run as it is: with its package line, "java ${stem}" cannot find the class. Remove that line.`;
    warnings.push({ id: 'package', message, line: lineAt(text, text.search(/^[ \t]*package\s/m)) });
  }
  return warnings;
}

const COMMENT_OR_LITERAL =
  /\/\/.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'/g;
const LANDMARK =
  /(?<![\w$.])(?:class|interface|enum|record)\s+(?<type>[\p{L}\p{N}_$]+)|(?<main>\bvoid\s+main\s*\()|[{};]|\bpublic\b/gu;

interface JavaNames {
  /** The public top-level type, after which javac wants the file named. */
  readonly publicType?: string;
  /** As `java` takes it: with its package, and with `$` before a nested class. */
  readonly mainClass?: string;
}

/**
 * Finds the names by following braces, which needs no parser. Of several `main` methods, that of the
 * class named like the file wins, as on an automarker; then the outermost, and then the public one.
 */
export function javaNames(source: string, fileStem?: string): JavaNames {
  const code = source.replace(COMMENT_OR_LITERAL, ' ');
  /** For each open brace, the type whose body it opens, if any. */
  const scopes: (string | undefined)[] = [];
  const mains: string[][] = [];
  let declared: string | undefined;
  let isPublic = false;
  let publicType: string | undefined;

  for (const { 0: token, groups = {} } of code.matchAll(LANDMARK)) {
    if (token === 'public') isPublic = true;
    else if (groups.main) mains.push(scopes.filter((type) => type !== undefined));
    else if (groups.type) {
      declared = groups.type;
      if (isPublic && scopes.length === 0) publicType ??= declared;
    } else {
      if (token === '{') scopes.push(declared);
      if (token === '}') scopes.pop();
      declared = undefined;
      isPublic = false;
    }
  }

  const rank = (types: string[]): number =>
    types.join() === fileStem ? -Infinity : 2 * types.length - Number(types[0] === publicType);
  const main = mains
    .toSorted((a, b) => rank(a) - rank(b))
    .at(0)
    ?.join('$');
  const packageName = /^\s*package\s+([^;\s]+)\s*;/.exec(code)?.[1];
  return {
    publicType,
    mainClass: main ? [packageName, main].filter(Boolean).join('.') : undefined,
  };
}
