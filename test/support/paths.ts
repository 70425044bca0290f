import path from 'node:path';

export const projectRoot = path.resolve(__dirname, '../..');

export function inProject(...segments: string[]): string {
  return path.join(projectRoot, ...segments);
}
