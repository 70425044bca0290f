import type { Warning } from '../../warning';
import { IS_LINUX, IS_WINDOWS } from '../execution';
import { javaNames } from './java-names';
import { missingTypeFiles } from './second-file';
import { encodingWarnings, lineAt, type Source } from './source';
import type { Toolchain } from './toolchain';
import { besideOrOnPath, type Tool } from './tools';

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

/** An older one that is first on PATH could not load what javac writes. */
const JAVA: Tool = {
  title: 'Java runtime (java)',
  probes: () =>
    besideOrOnPath('javac', IS_WINDOWS ? 'java.exe' : 'java').map((java) => [java, '-version']),
  install: INSTALL_JDK,
};

/** A killed JVM would leave its performance data behind, outside the runner's folder. */
const JVM_OPTIONS = ['-XX:-UsePerfData', '-XX:+UseSerialGC'];
/** The heap starts small, so that the peak says what the program needs and not what the machine has. */
const LEAST_HEAP_MIB = 32;
/** One large array must fit in the old generation, which is two thirds of the heap. */
const HEAP_FACTOR = 1.5;

export const java: Toolchain = async (workshop, source) => {
  const compiler = await workshop.find(JAVAC);
  const runtime = await workshop.find(JAVA);
  const names = javaNames(source.text, source.stem);
  const { publicType = 'Submitted', mainClass = publicType } = names;
  const fileName = `${publicType}.java`;
  const surroundings = {
    needs: [...compiler.needs, ...runtime.needs],
    // The JVM decodes paths by the locale, and under C cannot find a folder with other letters.
    environment: IS_LINUX ? { LC_ALL: 'C.UTF-8' } : undefined,
  };
  const quickStart = [...JVM_OPTIONS, '-XX:TieredStopAtLevel=1', '-Duser.language=en'];
  const options = [...quickStart.map((option) => `-J${option}`), '-encoding', 'UTF-8'];
  workshop.write(fileName, source.text);
  const compilation = await workshop.compile(
    [compiler.path, ...options, '-cp', '.', '-d', '.', fileName],
    surroundings,
  );

  // A 32-bit JVM would not start with so large a heap.
  const takesLimit = runtime.stderr.includes('64-Bit');
  const heap = (memoryMiB: number): string[] => [
    `-Xms${LEAST_HEAP_MIB}m`,
    ...(takesLimit ? [`-Xmx${Math.max(LEAST_HEAP_MIB, Math.ceil(HEAP_FACTOR * memoryMiB))}m`] : []),
  ];
  return {
    ...surroundings,
    fileName,
    compilation,
    warnings: [
      ...encodingWarnings(source, 'javac', ['marked', 'wide', 'legacy']),
      ...nameWarnings(source, names),
      ...missingTypeFiles(source, compilation),
    ],
    run: ({ memoryMiB }) => [
      runtime.path,
      ...JVM_OPTIONS,
      ...heap(memoryMiB),
      '-cp',
      '.',
      mainClass,
    ],
    outOfMemory: takesLimit ? /OutOfMemoryError: Java heap space/ : undefined,
    byHand:
      (names.publicType ?? source.stem) === source.stem
        ? [
            ['javac', '-d', '.', source.file],
            ['java', '-cp', '.', mainClass],
          ]
        : [['java', source.file]],
  };
};

/** An automarker compiles peg.java, and then runs the class `peg`. */
function nameWarnings(
  { name, stem, text }: Source,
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
