// The zip that `export` writes for Gradescope, and the settings that it needs there.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { Zip, ZipDeflate } from 'fflate';
import type { Task } from '../tasks';
import { type Configuration, CONFIGURATION_FILE } from './autograder';

/** Gradescope refuses a result that has no score. */
const FAILURE = {
  score: 0,
  output:
    'The autograder failed, through no fault of yours, so this 0 is not your mark. Please tell your tutor.',
};

/** What the command line needs of the folder that it is installed in. */
const BUNDLES = ['cli.js', 'cli-main.js', 'runner-worker.js', 'THIRD-PARTY-NOTICES.txt'];
const UNIX = 3;
const MODES = { script: 0o100755, other: 0o100644 };

const SETUP = String.raw`#!/bin/bash
# Gradescope runs this once, as root, to build the image in which every submission is marked.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
stepwise() { node /autograder/source/stepwise/cli.js "$@"; }
install() { apt-get update && apt-get install --yes "$@"; }

# Ubuntu's own Node.js is too old.
if ! node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)' 2>/dev/null; then
  install curl ca-certificates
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

# Ubuntu 22.04's default JDK is 11, which would not compile a record or a text block.
missing=$(stepwise autograde /autograder packages | sed 's/default-jdk/openjdk-21-jdk/')
if [ -n "$missing" ]; then install $missing; fi

# An autograder that cannot run the problem should fail now, and not on a student.
stepwise autograde /autograder check
`;

const RUN = `#!/bin/bash
# Gradescope runs this for each submission. Stepwise replaces these results, unless it fails.
mkdir -p /autograder/results
cat >/autograder/results/results.json <<'END'
${JSON.stringify(FAILURE)}
END
exec node /autograder/source/stepwise/cli.js autograde /autograder mark
`;

/** Gradescope offers no longer timeout. */
const MOST_MINUTES = 40;
/** For compiling, for finding a failing input, and for Stepwise itself. */
const SPARE = { minutes: 3, memoryMiB: 512 };
/** Those of Gradescope's sizes that have a whole CPU. */
const CONTAINERS = [
  { cpus: '1 CPU', gigabytes: 1.5 },
  { cpus: '2 CPUs', gigabytes: 3 },
  { cpus: '4 CPUs', gigabytes: 6 },
];

/** With less, a program that never ends or fills its memory gets 0 and no feedback. */
export function settingsInWords({ problem, tests, limits }: Task): string {
  const { seconds } = limits;
  // A limit that the package's own solutions set is not known until they run there.
  const minutes = problem.measureTimeLimit
    ? MOST_MINUTES
    : 10 * Math.ceil(((tests.length * seconds) / 60 + SPARE.minutes) / 10);
  const fitting = CONTAINERS.find(
    ({ gigabytes }) => 1024 * gigabytes >= limits.memoryMiB + SPARE.memoryMiB,
  );
  const { cpus, gigabytes } = fitting ?? CONTAINERS.at(-1)!;
  return [
    `In its settings, choose ${cpus} with ${gigabytes} GB of memory, and a timeout of ${Math.min(minutes, MOST_MINUTES)} minutes.`,
    !fitting && `That is the most memory, but less than the limit of ${limits.memoryMiB} MiB.`,
    minutes > MOST_MINUTES &&
      `That is the longest, but too short for ${tests.length} tests of ${seconds} s, so a slow program may get 0. Lower the time limit, or use fewer tests.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/**
 * The zip's bytes, made one file at a time. `installed` is the folder of Stepwise's bundles, and
 * `ownFiles` are those to take along if the assignment is a folder.
 */
export function* autograderZip(
  configuration: Configuration,
  installed: string,
  ownFiles: readonly string[],
): Generator<Uint8Array> {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  const add = (name: string, content: string | Uint8Array, mode = MODES.other): Uint8Array[] => {
    const entry = Object.assign(new ZipDeflate(name), { os: UNIX, attrs: mode << 16 });
    zip.add(entry);
    entry.push(Buffer.from(content), true);
    return chunks.splice(0);
  };
  yield* add('setup.sh', SETUP, MODES.script);
  yield* add('run_autograder', RUN, MODES.script);
  const foreign = readdirSync(path.join(installed, 'foreign')).map((name) => `foreign/${name}`);
  for (const name of [...BUNDLES, ...foreign])
    yield* add(`stepwise/${name}`, readFileSync(path.join(installed, name)));

  const { problem: assignment, ...rule } = configuration.rule;
  const problem = assignment && `assignment/${path.basename(assignment)}`;
  for (const name of assignment && statSync(assignment).isFile() ? [''] : ownFiles)
    yield* add(path.posix.join(problem!, name), readFileSync(path.join(assignment!, name)));
  yield* add(CONFIGURATION_FILE, JSON.stringify({ ...configuration, rule: { ...rule, problem } }));
  zip.end();
  yield* chunks;
}
