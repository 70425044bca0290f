// Finds the tasks' names in what students call their files: Peg.PY, UNLaptops_hard.java.
import { ALL_TASKS, type NamedTask } from '../scheme';

export interface Mention {
  readonly task: NamedTask;
  readonly start: number;
  readonly end: number;
}

const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;
const DATA_SET = /(e)asy$|(h)ard$/;
/** Canvas makes peg-1.py of a second peg.py, and a browser makes peg (1).py. */
const COPY_NUMBER = /(?:-(\d+)| ?\((\d+)\))+$/;

export function stemOf(name: string): string {
  return name.replace(/\.[^.]*$/, '');
}

/** A stem as the student wrote it, and which copy it is. */
export function originalOf(stem: string): { stem: string; copy: number } {
  const [suffix = '', canvas, browser] = COPY_NUMBER.exec(stem) ?? [];
  return { stem: stem.slice(0, stem.length - suffix.length), copy: Number(canvas ?? browser ?? 0) };
}

/** From left to right. A word and the next may make one name, as in laptops_easy. */
export function tasksMentionedIn(text: string): Mention[] {
  const words = [...text.matchAll(WORD)];
  return words.flatMap(({ 0: word, index: start }, at) => {
    const next = words.at(at + 1);
    const joined = next && taskNamed(word + next[0]);
    if (joined) return [{ task: joined, start, end: next.index + next[0].length }];
    const task = taskNamed(word);
    return task ? [{ task, start, end: start + word.length }] : [];
  });
}

function taskNamed(word: string): NamedTask | undefined {
  const name = word.toLowerCase().replace(DATA_SET, '$1$2');
  return ALL_TASKS.find((task) => task.name.toLowerCase() === name);
}
