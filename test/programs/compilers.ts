import assert from 'node:assert/strict';
import path from 'node:path';
import which from 'which';

const toolsByExtension = {
  '.py': ['python3'],
  '.c': ['gcc'],
  '.cpp': ['g++'],
  '.js': ['node'],
  '.rs': ['rustc'],
  '.java': ['javac', 'java'],
  '.cs': ['mcs', 'mono'],
};

/** Skips the running test, visibly, where its compiler is missing. In CI that is a failure. */
export function needCompilerFor(context, file) {
  needTools(context, toolsByExtension[path.extname(file)]);
}

/** An optional tool is one that CI does not install. */
export function needTools(context, tools, { isOptional = false } = {}) {
  const missing = tools.filter((tool) => !which.sync(tool, { nothrow: true }));
  if (missing.length === 0) return;
  assert.ok(isOptional || !process.env.CI, `CI must have ${missing}.`);
  console.log(`      Skipped, as there is no ${missing.join(' or ')}:`);
  context.skip();
}
