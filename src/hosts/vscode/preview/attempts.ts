import type * as vscode from 'vscode';
import type { Attempt } from '../../../problems/common/judging/attempt';
import { nameOf } from '../languages';
import type { Previews } from './previews';

/** Opens an input's picture, with what `author` made of it beside the right answer. */
export function showAttempt(
  previews: Previews,
  input: vscode.Uri,
  author: vscode.Uri,
  { verdict, message, ...rest }: Omit<Attempt, 'author'> & { readonly verdict: string },
): Promise<void> {
  const heading = `${verdict[0].toUpperCase()}${verdict.slice(1)}`;
  const attempt = { ...rest, author: nameOf(author), message: `${heading}. ${message}` };
  return previews.show(input, { attempt });
}
