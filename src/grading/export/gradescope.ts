// Makes the zip of a Gradescope autograder: two scripts, Stepwise itself, and the problem.
import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { strToU8, type Zippable, zipSync } from 'fflate';
import { glob } from 'tinyglobby';
import { type AutograderSettings, FAILURE, SETTINGS_FILE } from './autograder';

/** What the command line needs of the folder that it is installed in. */
const BUNDLES = ['cli.js', 'cli-main.js', 'runner-worker.js', 'THIRD-PARTY-NOTICES.txt'];
const EXECUTABLE = { os: 3, attrs: 0o100755 << 16 };

const SETUP = String.raw`#!/bin/bash
# Gradescope runs this once, as root, to build the image in which every submission is marked.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive

missing=()
for need in perl:perl-base python3:python3 g++:g++ javac:default-jdk-headless mcs:mono-mcs; do
  command -v "${'$'}{need%:*}" >/dev/null || missing+=("${'$'}{need#*:}")
done
has_node() { node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)' 2>/dev/null; }
has_node || missing+=(curl ca-certificates)
if [ ${'$'}{#missing[@]} -gt 0 ]; then
  apt-get update
  apt-get install --yes "${'$'}{missing[@]}"
fi

# Ubuntu's own Node.js is too old.
if ! has_node; then
  cd "$(mktemp --directory)"
  release=https://nodejs.org/dist/latest-v22.x
  machine=$(uname --machine | sed 's/x86_64/x64/; s/aarch64/arm64/')
  curl --fail --location "$release/SHASUMS256.txt" | grep "linux-$machine.tar.gz$" >sum
  archive=$(awk '{ print $2 }' sum)
  curl --fail --location --remote-name "$release/$archive"
  sha256sum --check sum
  tar --extract --file "$archive" --directory /usr/local --strip-components 1 --no-same-owner
  hash -r
fi

# An autograder that cannot run the problem should fail now, and not on a student.
node /autograder/source/stepwise/cli.js autograde /autograder --check
`;

const RUN = `#!/bin/bash
# Gradescope runs this for each submission. Stepwise replaces these results, unless it fails.
mkdir -p /autograder/results
cat >/autograder/results/results.json <<'END'
${JSON.stringify(FAILURE)}
END
exec node /autograder/source/stepwise/cli.js autograde /autograder
`;

/** `installed` is the folder of Stepwise's bundles, and `assignment` a folder or zip to take along. */
export async function autograderZip(
  settings: AutograderSettings,
  installed: string,
  assignment?: string,
): Promise<Uint8Array> {
  const files: Zippable = {
    'setup.sh': [strToU8(SETUP), EXECUTABLE],
    run_autograder: [strToU8(RUN), EXECUTABLE],
  };
  for (const name of BUNDLES)
    files[`stepwise/${name}`] = await readFile(path.join(installed, name));
  const problem = assignment && `assignment/${path.basename(assignment)}`;
  if (assignment && (await stat(assignment)).isDirectory()) {
    for (const name of await glob(['**', '.timelimit'], { cwd: assignment }))
      files[`${problem}/${name}`] = await readFile(path.join(assignment, name));
  } else if (assignment) {
    files[`${problem}`] = await readFile(assignment);
  }
  const { scoring, name, marks, groups } = settings.rule;
  files[SETTINGS_FILE] = strToU8(
    JSON.stringify({ ...settings, rule: { name, marks, scoring, groups, problem } }),
  );
  return zipSync(files);
}
