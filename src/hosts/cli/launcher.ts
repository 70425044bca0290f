#!/usr/bin/env node
// The file that `stepwise` runs. Loading code is much of a short run, so a plain `solve FILE` is
// answered from this small bundle, and any other call loads the large one of main.ts.
import { problemOfFile } from '../../problems/registry';
import type { Problem } from '../../problems/common/definition';
import { analyse, outputOf } from './analyse';
import { explainFailure, printDirectly } from './terminal';

async function solve(problem: Problem, path: string): Promise<void> {
  const analysis = await analyse(problem, path);
  if (analysis) await printDirectly(outputOf(analysis, { eol: 'lf' }));
}

const [command, ...words] = process.argv.slice(2);
const isPlainSolve = command === 'solve' && words.length === 1 && !words[0].startsWith('-');
const problem = isPlainSolve && problemOfFile(words[0]);
if (problem) solve(problem, words[0]).catch((error) => (process.exitCode = explainFailure(error)));
else module.require(`${__dirname}/cli-main.js`);
