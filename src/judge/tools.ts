import { Refusal } from '../core/refusal';
import type { Command, Scratch } from './scratch';

interface Tool {
  readonly title: string;
  /** Harmless calls, of which the first to succeed names the tool. */
  readonly probes: readonly Command[];
  readonly install: { readonly linux: string; readonly darwin: string; readonly win32: string };
}

/** Tools get longer than programs do: a first start can be slow, and so can a compiler. */
export const TOOL_LIMITS = { seconds: 120, outputMiB: 4 };

/** Fails on Python 2. The real path skips launchers, whose start-up would count as the program's. */
const PYTHON_PATH = 'import os, sys; sys.stdout.buffer.write(os.fsencode(sys.executable))';

const INSTALL_JDK = {
  linux: 'a JDK (on Debian or Ubuntu: sudo apt install default-jdk)',
  darwin: 'a JDK (brew install --cask temurin)',
  win32: 'a JDK, such as Eclipse Temurin',
};
const INSTALL_MONO = {
  linux: 'Mono (on Debian or Ubuntu: sudo apt install mono-mcs)',
  darwin: 'Mono (brew install mono)',
  win32: 'Mono, and add its bin folder to PATH',
};

export const TOOLS = {
  python: {
    title: 'Python 3',
    probes: ['python3', 'python', 'py'].map((name) => [name, '-c', PYTHON_PATH]),
    install: {
      linux: 'it (on Debian or Ubuntu: sudo apt install python3)',
      darwin: 'it (brew install python)',
      win32: 'it from python.org or the Microsoft Store',
    },
  },
  cpp: {
    title: 'C++ compiler (g++ or clang++)',
    probes: ['g++', 'clang++'].map((name) => [name, '--version']),
    install: {
      linux: 'g++ (on Debian or Ubuntu: sudo apt install g++)',
      darwin: "Apple's command line tools (xcode-select --install)",
      win32: 'g++ from MSYS2, and add its bin folder to PATH',
    },
  },
  javac: { title: 'Java compiler (javac)', probes: [['javac', '-version']], install: INSTALL_JDK },
  java: { title: 'Java runtime (java)', probes: [['java', '-version']], install: INSTALL_JDK },
  mcs: { title: 'C# compiler (mcs)', probes: [['mcs', '--version']], install: INSTALL_MONO },
  mono: { title: 'C# runtime (mono)', probes: [['mono', '--version']], install: INSTALL_MONO },
} satisfies Record<string, Tool>;

/** Being on PATH is not enough: Windows and macOS ship stand-ins that only say what to install. */
export async function findTool(
  scratch: Scratch,
  { title, probes, install }: Tool,
): Promise<{ name: string; printed: string }> {
  for (const probe of probes) {
    const { failure, stdout } = await scratch.run(probe, TOOL_LIMITS);
    if (!failure) return { name: probe[0], printed: Buffer.concat(stdout).toString().trim() };
  }
  const { platform } = process;
  const advice = install[platform === 'darwin' || platform === 'win32' ? platform : 'linux'];
  throw new Refusal(`No working ${title} was found on PATH. Install ${advice}.`);
}
