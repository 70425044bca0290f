// The entry point of the command line. It sets up only the command that is called, to start sooner.
import type { Command } from 'commander';
import { runProgram } from './program';

/** In the order of the help. */
const COMMANDS: Record<string, () => Promise<Command>> = {
  solve: async () => (await import('./solve')).solveCommand(),
  validate: async () => (await import('./validate')).validateCommand(),
  check: async () => (await import('./check')).checkCommand(),
  generate: async () => (await import('./generate')).generateCommand(),
  test: async () => (await import('./test')).testCommand(),
  trace: async () => (await import('./trace')).traceCommand(),
  init: async () => (await import('./assignment')).initCommand(),
  verify: async () => (await import('./assignment')).verifyCommand(),
  page: async () => (await import('./page')).pageCommand(),
  mark: async () => (await import('./mark')).markCommand(),
  export: async () => (await import('./export')).exportCommand(),
  autograde: async () => (await import('./export')).autogradeCommand(),
};

const called = process.argv[2];
const names = Object.hasOwn(COMMANDS, called) ? [called] : Object.keys(COMMANDS);
void Promise.all(names.map((name) => COMMANDS[name]())).then(runProgram);
