#!/usr/bin/env node
// Runs the bundle of main.ts from the bytecode that the build kept, as compiling it is half of
// Stepwise's start-up. V8 ignores the bytecode of another version of Node, and compiles as usual.
import { existsSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';

const filename = `${__dirname}/cli-main.js`;
const cache = `${__dirname}/cli-main.cache`;

/** Exported for scripts/code-cache.mjs. */
export const script = new Script(
  `(function (require, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`,
  { filename, cachedData: existsSync(cache) ? readFileSync(cache) : undefined },
);

script.runInThisContext()(require, filename, __dirname);
