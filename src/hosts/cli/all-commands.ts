import { initCommand, verifyCommand } from './assignment';
import { checkCommand } from './check';
import { autogradeCommand, exportCommand } from './export';
import { generateCommand } from './generate';
import { markCommand } from './mark';
import { pageCommand } from './page';
import { runProgram } from './program';
import { solveCommand } from './solve';
import { testCommand } from './test';
import { validateCommand } from './validate';

export function runAnyCommand(): void {
  runProgram([
    solveCommand(),
    validateCommand(),
    checkCommand(),
    generateCommand(),
    testCommand(),
    initCommand(),
    verifyCommand(),
    pageCommand(),
    markCommand(),
    exportCommand(),
    autogradeCommand(),
  ]);
}
