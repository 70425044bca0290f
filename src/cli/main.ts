#!/usr/bin/env node
import { runProgram } from './program';
import { solveCommand } from './solve';

// Compiling the judge and the course kit would be a tenth of a long `solve`, so the build leaves
// them in a file of their own.
const isPlainSolve = process.argv[2] === 'solve' && !process.argv.includes('--explain');
if (isPlainSolve) runProgram([solveCommand()]);
else void import('./all-commands').then(({ runAnyCommand }) => runAnyCommand());
