import { problem as peg } from '../../src/problems/peg/problem';
import { lines, readsAs } from './support/reading';

const A = '--ooo--oo---';
const B = 'ooooo-----oo';
const clean = lines(`2/${A}/${B}`);
const answers = [2, 4];

describe('reading peg', () => {
  readsAs(peg, {
    'boards on one line': { text: `2 ${A}\t${B}`, answers },
    'spaces between the holes of a whole board': {
      text: lines(`2/${[...A].join(' ')}/${B}`),
      answers,
    },
    'a title': {
      text: `Sample Input:\n${clean}`,
      answers,
      diagnostics: ['1:1 warning title'],
      fixed: clean,
    },
    'an underlined title with a number in it': {
      text: `2024 Assignment 6\n------------\n${clean}`,
      answers,
      diagnostics: ['1:1 warning title'],
      fixed: clean,
    },
    'the sample output below': {
      text: `${clean}Sample Output:\n2\n4\n`,
      answers,
      diagnostics: ['4:1 warning leftover'],
      says: /"Sample Output:"/,
      fixed: clean,
    },
    'more boards than counted': {
      text: lines(`1/${A}/${B}`),
      answers: [2],
      diagnostics: ['3:1 warning leftover'],
      fixed: clean,
    },
    'capital O and the minus sign, warned of once and mended everywhere': {
      text: clean.replaceAll('o', 'O').replaceAll('-', '\u2212'),
      answers,
      diagnostics: ['2:1 warning look-alike'],
      fixed: clean,
    },
    'other lengths, each of them marked': {
      text: lines('2/oo-/oooo-'),
      answers: [1, 2],
      diagnostics: ['2:1 warning board-length', '3:1 warning board-length'],
      says: /have 12/,
    },
    'a count of 0': { text: '0\n', answers: [], diagnostics: ['1:1 warning zero-count'] },
    'fewer boards than counted': {
      text: lines(`3/${A}/${B}`),
      answers,
      diagnostics: ['1:1 error wrong-count'],
      fixed: clean,
    },
    'a count of 10^20': {
      text: lines(`${10n ** 20n}/${A}/${B}`),
      answers: [],
      diagnostics: ['1:1 error limit'],
      says: /says 100000000000000000000/,
    },
    'a count with a label': {
      text: lines(`2 boards/${A}/${B}`),
      answers,
      diagnostics: ['1:1 error bad-count'],
      fixed: clean,
    },
    'no count above an empty board': {
      text: lines(`------------/${B}`),
      answers: [0, 4],
      diagnostics: ['1:1 error no-count'],
      fixed: lines(`2/------------/${B}`),
    },
    'a last board of the wrong letters': {
      text: lines(`2/${A}/xyz`),
      answers: [2, undefined],
      diagnostics: ['3:1 error character'],
    },
    'a comment between boards': {
      text: lines(`2/${A}/# second/${B}`),
      answers,
      diagnostics: ['3:1 error stray-line'],
      fixed: clean,
    },
    'too few boards above the sample output': {
      text: lines(`3/${A}/${B}/Sample Output/2/4`),
      answers,
      diagnostics: ['1:1 error wrong-count', '4:1 warning leftover'],
    },
    'zeros on every board': {
      text: lines('3/000000000-00/00000000000-/00-000000000'),
      answers: Array(3).fill(undefined),
      diagnostics: ['2:1 error zero', '3:1 error zero', '4:1 error zero'],
    },
    'two boards of doubtful length on a line': {
      text: lines(`2/${A} oo-`),
      answers: [undefined],
      diagnostics: ['2:1 error spaces'],
    },
    'a negative count': {
      text: lines(`-2/${A}/${B}`),
      answers,
      diagnostics: ['1:1 error bad-count'],
      fixed: clean,
    },
    'no count': {
      text: lines(`${A}/${B}`),
      answers,
      diagnostics: ['1:1 error no-count'],
      fixed: clean,
    },
    'a zero': {
      text: clean.replace('ooo', '000'),
      answers: [undefined, 4],
      diagnostics: ['2:3 error zero'],
      says: /peg or an empty hole/,
      fixed: clean,
    },
    'an en dash': {
      text: clean.replace('-', '\u2013'),
      answers: [undefined, 4],
      diagnostics: ['2:1 error dash'],
      says: /one hole or two/,
      fixed: clean,
    },
    'an em dash': {
      text: clean.replace('--', '\u2014'),
      answers: [undefined, 4],
      diagnostics: ['2:1 error dash'],
    },
    'another character': {
      text: clean.replace('-', 'x'),
      answers: [undefined, 4],
      diagnostics: ['2:1 error character'],
    },
    'bytes that are not UTF-8': {
      text: clean.replace('-', '\ufffd'),
      answers: [undefined, 4],
      diagnostics: ['2:1 error undecodable'],
    },
    'pieces that may be one board or two': {
      text: lines('1/oo- -oo'),
      answers: [undefined],
      diagnostics: ['2:1 error spaces'],
      fixed: lines('1/oo--oo'),
    },
    'a board at the limit': {
      text: lines(`1/${'o'.repeat(10_000)}`),
      answers: [10_000],
      diagnostics: ['2:1 warning board-length'],
    },
    'a board past the limit': {
      text: lines(`1/${'o'.repeat(10_001)}`),
      answers: [undefined],
      diagnostics: ['2:1 error limit'],
    },
    'a file past the limit': {
      text: 'o'.repeat(50 * 2 ** 20 + 1),
      answers: [],
      diagnostics: ['1:1 error limit'],
    },
    'an empty file': { text: ' \n', answers: [], diagnostics: ['1:1 error empty'] },
    'a binary file': { text: 'PK\x03\x04\0\0', answers: [], diagnostics: ['1:1 error binary'] },
    'a parser grammar': {
      text: lines('# Arithmetic/Sum <- Product ("+" Product)*/Product <- Value/Value <- [0-9]+'),
      answers: [],
      diagnostics: ['1:1 error foreign'],
    },
    "another problem's input": {
      text: lines('1/1/NZ/1/NZ/1/NZ American'),
      answers: [],
      diagnostics: ['1:1 error foreign'],
    },
  });
});
