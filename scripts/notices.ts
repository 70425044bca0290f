// Lists the libraries in the bundles, with their licences, from what esbuild really put there.
import fs from 'node:fs';
import path from 'node:path';
import type { Metafile } from 'esbuild';

/** Attribution that a library's licence asks for beyond its own text. */
const credits: Record<string, string> = {
  '@vscode/codicons':
    'The icon font is Codicons by Microsoft Corporation, used unchanged under Creative Commons\n' +
    'Attribution 4.0 International (https://creativecommons.org/licenses/by/4.0/).',
};

export function noticesOf(metafiles: readonly Metafile[]): string {
  const sections = [
    'Stepwise includes the following third-party software.',
    ...bundledPackageFolders(metafiles).map(noticeFor),
  ];
  return `${sections.join(`\n\n${'='.repeat(80)}\n\n`)}\n`;
}

function bundledPackageFolders(metafiles: readonly Metafile[]): string[] {
  const folders = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  return [...new Set(folders)].sort();
}

function noticeFor(folder: string): string {
  const read = (file: string) => fs.readFileSync(path.join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const licenceFiles = fs.readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (licenceFiles.length === 0) throw new Error(`${name} is bundled, but has no licence file.`);

  return [`${name} ${version} (${license})`, credits[name], ...licenceFiles.map(read)]
    .filter(Boolean)
    .join('\n\n');
}
