// Changes to a program's texts and format strings, guided by how its output differs from the answer.
import { diffWordsWithSpace } from 'diff';
import { uniqBy } from 'es-toolkit';
import type { RunResult } from '../results';
import type { Change, ChangeKind } from './changes';
import type { ParsedProgram, Site } from './sites';

/** What an output has, where the answer has something else. Either may be empty. */
export interface Misprint {
  readonly printed: string;
  readonly wanted: string;
}

export const PRINTS = /print|puts|putchar|cout|write/g;
export const LITERAL = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const CONVERSION = /%[-0 +]*\d*(?:\.\d+)?(?:ll?|L|h|I64)?[diucfgs]/g;
const OTHER_CONVERSIONS = ['%d', '%lld', '%f', '%lf', '%c', ' %c', '%s', '%02d'];
const DECIMALS = [0, 1, 2, 3, 4, 5, 6, 9, 12];
const MAX_MISPRINTS = 24;
const MAX_RESPELT = 12;
const COMPARED_CHARACTERS = 400;

export function misprintsIn(failures: readonly RunResult[]): Misprint[] {
  const misprints = failures.flatMap(({ actualOutput, expectedOutput }) => {
    const [output, answer] = [actualOutput, expectedOutput].map((text) =>
      text.slice(0, COMPARED_CHARACTERS),
    );
    const parts = diffWordsWithSpace(output, answer);
    const found = parts.flatMap(({ value, added, removed }, at): Misprint[] => {
      const context = parts[at - 1]?.value.match(/[^\d\n]{0,8}$/)?.[0] ?? '';
      if (removed)
        return [{ printed: value, wanted: parts[at + 1]?.added ? parts[at + 1].value : '' }];
      if (!added || parts[at - 1]?.removed) return [];
      return [
        { printed: '', wanted: value },
        ...(context ? [{ printed: context, wanted: context + value }] : []),
      ];
    });
    const [ours, theirs] = [output, answer].map((text) => text.split('\n'));
    const line = ours.findIndex((each, at) => each !== theirs[at]);
    const [printed, wanted] = [ours, theirs].map(
      (lines) => lines.at(line)?.split(/-?\d[\d.]*/) ?? [],
    );
    // Whole pieces of the first wrong line, between its numbers, catch a text with several slips in it.
    const pieces =
      printed.length === wanted.length
        ? printed.map((each, at) => ({ printed: each, wanted: wanted[at] }))
        : [];
    return [...pieces, ...found.slice(0, 4)];
  });
  return uniqBy(misprints, (each) => JSON.stringify(each))
    .filter(({ printed, wanted }) => printed !== wanted)
    .slice(0, MAX_MISPRINTS);
}

export function* literalChanges(
  { text, grammar }: ParsedProgram,
  site: Site,
  misprints: readonly Misprint[],
): Generator<Change> {
  const statement = text.slice(site.from, site.to);
  // A text that is not printed on the spot may be no part of the output at all.
  const ofOutput = (kind: ChangeKind): ChangeKind =>
    statement.search(PRINTS) >= 0 || /\binput\(|\.join\(/.test(statement) ? kind : 'constant';
  for (const { 0: literal, index } of statement.matchAll(LITERAL)) {
    if (literal[0] === "'" && grammar !== 'python') continue;
    const from = site.from + index + 1;
    const own = literal.slice(1, -1);
    const whole = { from, to: from + own.length };
    for (const { 0: conversion, index: at } of own.matchAll(CONVERSION)) {
      const place = { from: from + at, to: from + at + conversion.length };
      if (grammar === 'c')
        for (const by of OTHER_CONVERSIONS) yield { ...place, kind: 'format', by };
      for (const digits of /[fg]$/.test(conversion) && !/scanf/.test(statement) ? DECIMALS : [])
        yield { ...place, kind: 'decimals', by: `%.${digits}f` };
    }
    for (const { 0: written, index: at } of own.matchAll(/(?<=:\d*\.)\d+(?=f\})/g))
      for (const digits of DECIMALS)
        yield {
          from: from + at,
          to: from + at + written.length,
          kind: 'decimals',
          by: `${digits}`,
        };
    for (const by of [
      `${own}\\n`,
      `\\n${own}`,
      `${own} `,
      ` ${own}`,
      own.replaceAll('\\n', ''),
      own.replaceAll(' ', ''),
      own.replaceAll('\\n', ' '),
      own.replaceAll('/n', '\\n'),
    ])
      yield { ...whole, kind: /scanf/.test(statement) ? 'format' : ofOutput('separator'), by };
    if (/scanf/.test(statement)) continue;
    if (/^[^%]+$/.test(own)) yield { ...whole, kind: ofOutput('extra-text'), by: '' };
    if (ofOutput('text') === 'constant')
      for (const by of respellings(own)) yield { ...whole, kind: 'constant', by };
    for (const misprint of site.kind === 'condition' ? [] : misprints) {
      const [printed, wanted] = [misprint.printed, misprint.wanted].map((each) =>
        JSON.stringify(each).slice(1, -1).replaceAll("'", "\\'"),
      );
      const at = own.indexOf(printed);
      if (printed === '')
        yield* [own + wanted, wanted + own].map((by): Change => ({ ...whole, kind: 'text', by }));
      else if (at >= 0)
        yield { from: from + at, to: from + at + printed.length, kind: 'text', by: wanted };
    }
  }
}

/** A short text with one of its letters dropped, or with a neighbour in its place. */
function respellings(text: string): string[] {
  if (text.length > MAX_RESPELT || !/^\w+$/.test(text)) return [];
  const letters = [...text];
  return letters.flatMap((_, at) =>
    ['', ...letters.slice(Math.max(0, at - 1), at + 2)].map((by) => letters.with(at, by).join('')),
  );
}
