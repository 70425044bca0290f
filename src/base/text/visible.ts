// Makes spaces, tabs and line ends visible, for two outputs that would otherwise look the same.

export const SPACES_LEGEND = '· is a space, → a tab, and ↵ a line end.';

export function showSpaces(text: string): string {
  return text.replaceAll(' ', '·').replaceAll('\t', '→').replaceAll('\n', '↵\n');
}

export function differOnlyInSpaces(a: string, b: string): boolean {
  return a !== b && a.replace(/\s/g, '') === b.replace(/\s/g, '');
}
