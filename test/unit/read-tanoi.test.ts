import { problem as tanoi } from '../../src/problems/tanoi/problem';
import { lines, readsAs } from './support/reading';

const clean = lines('3/2/3/1');
const answers = [4n];
const none = [undefined];
const reversed = (disks) =>
  lines([disks, ...Array.from({ length: disks }, (_, i) => disks - i)].join('/'));

describe('reading Tanoi', () => {
  readsAs(tanoi, {
    'disks on one line': {
      text: '3\n2 3 1\n',
      answers,
      diagnostics: ['2:3 warning shared-line'],
      fixed: clean,
    },
    'everything on one line, with commas': {
      text: '3, 2,3, 1\n',
      answers,
      diagnostics: ['1:4 warning shared-line'],
      fixed: clean,
    },
    'a title': {
      text: `Input\n${clean}`,
      answers,
      diagnostics: ['1:1 warning title'],
      fixed: clean,
    },
    'the output below': {
      text: `${clean}1,2\n1,3\n`,
      answers,
      diagnostics: ['5:1 warning leftover'],
      fixed: clean,
    },
    'a disk more than counted': {
      text: lines('2/2/1/3'),
      answers: [2n],
      diagnostics: ['4:1 warning leftover'],
      fixed: lines('3/2/1/3'),
    },
    'no disks': { text: '0', answers: [0n], diagnostics: ['1:1 warning zero-count'] },
    '999 disks': { text: reversed(999), answers: [999n] },
    '1000 disks': {
      text: reversed(1000),
      answers: [1000n],
      diagnostics: ['1:1 warning many-disks'],
      says: /fewer than 1,000/,
    },
    'past the limit': { text: reversed(10_001), answers: none, diagnostics: ['1:1 error limit'] },
    'a count of 10^20': {
      text: lines(`${10n ** 20n}/2/3/1`),
      answers: [],
      diagnostics: ['1:1 error limit'],
    },
    'a count of 20,000': {
      text: lines('20000/2/3/1'),
      answers: none,
      diagnostics: ['1:1 error limit'],
      fixed: clean,
    },
    'a count with a label': {
      text: lines('3 disks/2/3/1'),
      answers: none,
      diagnostics: ['1:1 error bad-count'],
      fixed: clean,
    },
    'a count with a comma': {
      text: reversed(1000).replace('1', '1,'),
      answers: none,
      diagnostics: ['1:1 error bad-count'],
      fixed: reversed(1000),
    },
    'disks numbered from 0': {
      text: lines('3/1/2/0'),
      answers: none,
      diagnostics: ['4:1 error zero-disk'],
      fixed: clean,
    },
    'a doubled line': {
      text: lines('3/2/3/3/1'),
      answers: none,
      diagnostics: ['4:1 error repeated-disk'],
      says: /^Disk 3 is repeated\.$/,
      fixed: clean,
    },
    semicolons: {
      text: lines('3/2;3;1'),
      answers: none,
      diagnostics: ['2:1 error not-whole'],
      says: /"2;3;1" is not a whole number from 1 up\.$/,
    },
    'no count': {
      text: lines('2/3/1'),
      answers: none,
      diagnostics: ['1:1 error no-count'],
      fixed: clean,
    },
    'a count that is too low': {
      text: lines('2/2/3/1'),
      answers: none,
      diagnostics: ['1:1 error wrong-count'],
      fixed: clean,
    },
    'a count that is too high': {
      text: lines('4/2/3/1'),
      answers: none,
      diagnostics: ['1:1 error wrong-count'],
      fixed: clean,
    },
    'a missing disk': {
      text: lines('3/3/1'),
      answers: none,
      diagnostics: ['1:1 error wrong-count'],
      says: /disk 2 is missing/,
    },
    'a repeated disk': {
      text: lines('3/2/3/3'),
      answers: none,
      diagnostics: ['4:1 error repeated-disk'],
      says: /disk 1 is missing/,
      fixed: clean,
    },
    'disk 0': {
      text: lines('3/0/3/1'),
      answers: none,
      diagnostics: ['2:1 error zero-disk'],
      fixed: clean,
    },
    'a fractional disk': {
      text: lines('3/2.5/3/1'),
      answers: none,
      diagnostics: ['2:1 error not-whole'],
      fixed: clean,
    },
    'a negative disk': {
      text: lines('3/-2/3/1'),
      answers: none,
      diagnostics: ['2:1 error not-whole'],
      fixed: clean,
    },
    'a disk above the count': {
      text: lines('3/2/7/1'),
      answers: none,
      diagnostics: ['3:1 error large-disk'],
      fixed: clean,
    },
    'a word for a disk': {
      text: lines('3/2/three/1'),
      answers: none,
      diagnostics: ['3:1 error not-a-disk'],
    },
    prose: { text: 'Dear diary', answers: [], diagnostics: ['1:1 error foreign'] },
  });
});
