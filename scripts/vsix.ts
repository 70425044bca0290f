import fs from 'node:fs';
import { createVSIX } from '@vscode/vsce';
import { inProject, projectRoot } from '../test/support/paths';

const extensionPage = 'dist/extension-page.md';

/** Packages what is in dist/ now. Without a destination, writes NAME-VERSION.vsix at the root. */
export async function packageExtension(destination?: string): Promise<void> {
  fs.writeFileSync(
    inProject(extensionPage),
    withoutRelativeLinks(fs.readFileSync(inProject('README.md'), 'utf8')),
  );
  await createVSIX({
    cwd: projectRoot,
    packagePath: destination,
    readmePath: extensionPage,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
}

/**
 * An extension's page shows only images and links at https addresses, not even those in the
 * package. So relative images are dropped, and relative links become their text.
 */
function withoutRelativeLinks(markdown: string): string {
  return markdown
    .replace(/!\[[^\]]*\]\((?!https:)[^)]*\)/g, '')
    .replace(/<img\s[^>]*src="(?!https:)[^>]*>/g, '')
    .replace(/\[([^\]]*)\]\((?!https?:|#)[^)]*\)/g, '$1');
}
