import assert from 'node:assert/strict';
import fs from 'node:fs';
import { inProject } from '../support/paths';

/** The source of a right program, with some changes made to it. */
export function sourceOf(program: string, ...changes: string[][]): string {
  let source = fs.readFileSync(inProject('test', 'programs', program), 'utf8');
  for (const [from, to] of changes) {
    assert.ok(source.includes(from), `${program} has no ${from}`);
    source = source.replaceAll(from, to);
  }
  return source;
}
