// Spells a format's structures out in plain checktestdata, for judges that take a `#:` line for a comment.
import { firstOf, type Graph, type Structure } from './collections';
import { Pattern } from './pattern';
import { shapeOf } from './shape';
import { ORDERS } from './structures';
import { type Command, type Format, isLoop, isRead, namesIn, type Read, writtenAs } from './syntax';

/**
 * A second format, which an input must meet as well as the first. Undefined if there are no structures.
 * It copies each structure's values to lists of its own, whose names start with "zz", and checks those.
 */
export function structuresInPlain(format: Format): string | undefined {
  const { structures } = shapeOf(format);
  if (structures.length === 0) return undefined;
  const idOf = (structure: Structure): string => `zz${structures.indexOf(structure)}`;
  // checktestdata cannot look inside a word, so a word with a `once` is read a character at a time.
  const spelt = structures.flatMap(({ characters, reads }) =>
    characters && !isOneCharacter(reads[0]) ? reads : [],
  );
  const speltNames = spelt.map(({ target }) => target!.name);

  function codeOfRead(read: Read): string {
    const own = structures.filter(({ reads }) => reads.includes(read));
    const value = spelt.includes(read) ? 'zzc' : read.target && writtenAs(format, read.target);
    const notes = own.map((structure) => {
      const id = idOf(structure);
      const column = structure.reads.indexOf(read);
      if (structure.characters)
        return [...structure.characters]
          .map(
            (each, at) =>
              `IF(${value} == ${JSON.stringify(each)}) SET(${id}c[${at}] = ${id}c[${at}] + 1) END`,
          )
          .join(' ');
      return `SET(${id}v${column}[${id}n${column}] = ${value}, ${id}n${column} = ${id}n${column} + 1)`;
    });
    return spelt.includes(read)
      ? `WHILE((!ISEOF) && (!MATCH(" \\n"))) REGEX(".", zzc) ${notes.join(' ')} END`
      : [sourceOf(read), ...notes].join(' ');
  }

  function codeOf(command: Command): string {
    let code = isRead(command) ? codeOfRead(command) : sourceOf(command);
    if (
      command.kind === 'assert' &&
      namesIn(command.test).some((name) => speltNames.includes(name))
    )
      return '';
    if (command.kind === 'if')
      code += `\n${blockOf(command.body)}\nELSE\n${blockOf(command.otherwise)}\nEND`;
    if (isLoop(command)) code += `\n${blockOf(command.body)}\nEND`;
    const own = structures.filter(({ scope }) => scope === command);
    return [
      ...own.map((each) => startOf(each, idOf(each))),
      code,
      ...own.map((each) => checkOf(format, each, idOf(each))),
    ].join('\n');
  }

  const sourceOf = ({ start, end }: Command): string => format.source.slice(start, end);
  const blockOf = (commands: readonly Command[]): string => commands.map(codeOf).join('\n');
  return `# The structures of the format beside this one, in plain checktestdata.\n${blockOf(format.commands)}\n`;
}

function isOneCharacter(read: Read): boolean {
  return (
    read.kind === 'word' &&
    read.pattern.kind === 'constant' &&
    new Pattern(String(read.pattern.value)).lengths[1] === 1
  );
}

function startOf({ reads, characters }: Structure, id: string): string {
  if (characters) return `REPI(zzi, ${characters.length}) SET(${id}c[zzi] = 0) END`;
  return reads.map((_, at) => `UNSET(${id}v${at}) SET(${id}n${at} = 0)`).join(' ');
}

function checkOf(format: Format, structure: Structure, id: string): string {
  const { word, reads, characters, vertices, scope } = structure;
  if (characters) return `REPI(zzi, ${characters.length}) ASSERT(${id}c[zzi] == 1) END`;
  const first = firstOf(reads[0]);
  const count = `${id}n0`;
  const item = `${id}v0[zzi]`;
  const each = (code: string): string => `REPI(zzi, ${count}) ${code} END`;
  const unique = (names: string): string => `IF(${count} > 0) ASSERT(UNIQUE(${names})) END`;
  const order = ORDERS[word];
  if (order)
    return each(
      `IF(zzi > 0) ASSERT(${item} ${order.sign > 0 ? '>' : '<'}${order.isStrict ? '' : '='} ${id}v0[zzi - 1]) END`,
    );
  if (word === 'permutation')
    return `${each(`ASSERT(${item} >= ${first} && ${item} < ${count} + ${first})`)} ${unique(`${id}v0`)}`;
  if (!vertices) return unique(reads.map((_, at) => `${id}v${at}`).join(', '));

  // The ends of each edge are zzu and zzv, from 0 to one less than zzn.
  const to = reads.length > 1 ? `${id}v1[zzi] - ${first}` : 'zzi + 1';
  const eachEdge = (code: string): string =>
    each(`SET(zzu = ${item} - ${first}, zzv = ${to}) ${code}`);
  const { isDirected } = shapeOf(format).collections.find(({ loop }) => loop === scope) as Graph;
  const root = (vertex: string): string =>
    `WHILE(zzp[${vertex}] != ${vertex}) SET(zzp[${vertex}] = zzp[zzp[${vertex}]]) SET(${vertex} = zzp[${vertex}]) END`;
  const join = (a: string, b: string): string =>
    `SET(zza = ${a}, zzb = ${b}) ${root('zza')} ${root('zzb')} IF(zza != zzb) SET(zzp[zza] = zzb, zzk = zzk - 1) END`;
  const sets = (size: string): string =>
    `SET(zzk = ${size}) REPI(zzi, zzk) SET(zzp[zzi] = zzi) END`;
  const connected = `${sets('zzn')} ${eachEdge(join('zzu', 'zzv'))} ASSERT(zzk <= 1)`;
  const turned = isDirected ? '' : 'IF(zzu > zzv) SET(zze[zzi] = zzv * zzn + zzu) END';
  const checks: Partial<Record<string, string>> = {
    connected,
    tree: `ASSERT(${count} == zzn - 1) ${connected}`,
    simple: `UNSET(zze) ${eachEdge(`ASSERT(zzu != zzv) SET(zze[zzi] = zzu * zzn + zzv) ${turned}`)} ${unique('zze')}`,
    bipartite: `${sets('2 * zzn')} ${eachEdge(`${join('2 * zzu', '2 * zzv + 1')} ${join('2 * zzu + 1', '2 * zzv')} SET(zza = 2 * zzu, zzb = 2 * zzu + 1) ${root('zza')} ${root('zzb')} ASSERT(zza != zzb)`)}`,
    // Kahn's algorithm. zzh and zzx are the edges from each vertex as a linked list, and zzq is the queue.
    acyclic: [
      'REPI(zzi, zzn) SET(zzd[zzi] = 0, zzh[zzi] = -1) END',
      eachEdge(
        'SET(zzd[zzv] = zzd[zzv] + 1, zzt[zzi] = zzv, zzx[zzi] = zzh[zzu]) SET(zzh[zzu] = zzi)',
      ),
      'SET(zzk = 0) REPI(zzi, zzn) IF(zzd[zzi] == 0) SET(zzq[zzk] = zzi) SET(zzk = zzk + 1) END END',
      'WHILEI(zzi, zzi < zzk) SET(zza = zzh[zzq[zzi]]) WHILE(zza >= 0)',
      'SET(zzv = zzt[zza]) SET(zzd[zzv] = zzd[zzv] - 1, zza = zzx[zza])',
      'IF(zzd[zzv] == 0) SET(zzq[zzk] = zzv) SET(zzk = zzk + 1) END END END ASSERT(zzk == zzn)',
    ].join('\n'),
  };
  const inRange = eachEdge('ASSERT(zzu >= 0 && zzu < zzn && zzv >= 0 && zzv < zzn)');
  return `SET(zzn = ${writtenAs(format, vertices)}) ${inRange}\n${checks[word] ?? ''}`;
}
