/** The everyday picture: laptops on the left, outlets on the right, and plug types between. */
import { counted, shortened } from '../../../base/text/words';
import { type Chain, type LaptopsCase, typesAlong } from '../case';
import { type Augmentation, isBackward } from '../solve';
import {
  type Diagram,
  type DiagramNode,
  gapEdges,
  type Route,
  routeOf,
  titled,
  typeId,
  typeNode,
} from './diagram';
import { type Focus, isDrawnWhole, type Network, type Situation } from './network';
import { laptopName, laptopTitle } from './words';

/** With more laptops or outlets than this, those of one type share a box. */
const MAX_DRAWN_SINGLY = 9;

export function isDrawnSingly(network: Network): boolean {
  const { plugs, outlets } = network.laptopsCase;
  return isDrawnWhole(network) && Math.max(plugs.length, outlets.length) <= MAX_DRAWN_SINGLY;
}

export function cablesDiagram(situation: Situation, focus: Focus): Diagram {
  const { network, usage, move, bottleneck, picked } = situation;
  const { laptopsCase } = network;
  const longestName = Math.max(
    ...laptopsCase.plugs.map((_, laptop) => shortName(laptopsCase, laptop).length),
  );
  const [added, ...moved] = move?.changes ?? [];
  const groupsOf = (members: number[]): number[][] =>
    isDrawnSingly(network) ? members.map((each) => [each]) : members.length > 0 ? [members] : [];

  /** How this step touches something, given the connections that it belongs to. */
  function lookOf(isPart: (connection: Chain) => boolean, isUsed: boolean): string {
    if (added && isPart(added)) return 'new';
    return moved.some(isPart) ? 'moved' : isUsed ? 'used' : 'idle';
  }

  const nodes: DiagramNode[] = [];
  const edges = gapEdges(focus);
  for (const type of focus.types) {
    const id = typeId(type);
    const isUsed =
      usage.powered(network.laptops[type]) > 0 ||
      network.linksAt[type].some((link) => usage.of(link) > 0);
    const passes = (connection: Chain): boolean =>
      typesAlong(network.laptopsCase, connection).includes(type);
    nodes.push(typeNode(situation, type, lookOf(passes, isUsed)));

    for (const group of groupsOf(network.laptops[type])) {
      const powered = usage.powered(group);
      const look = lookOf(({ laptop }) => group.includes(laptop), powered > 0);
      if (focus.isCrowded && look !== 'new' && look !== 'moved') continue;
      const isStranded = bottleneck !== undefined && powered < group.length;
      nodes.push({
        id: `L${group[0]}`,
        kind: 'laptop',
        ...titled(
          group.length === 1 ? laptopTitle(laptopsCase, group[0]) : counted(group.length, 'laptop'),
        ),
        detailLength:
          group.length === 1
            ? `✓ outlet ${laptopsCase.outlets.length}`.length
            : Math.max(`✕ ${group.length} unpowered`.length, longestName + 2),
        item: {
          kind: 'laptop',
          index: group.find((each) => !usage.ofLaptop.has(each)) ?? group[0],
        },
        detail: laptopDetail(situation, group, look === 'moved'),
        look: `${isStranded ? 'stranded' : look} ${group.includes(picked ?? -1) ? 'picked' : ''}`,
      });
      edges.push({ from: `L${group[0]}`, to: id, look, hasArrow: false });
    }

    for (const group of groupsOf(network.outlets[type])) {
      const taken = usage.taken(group);
      const look = lookOf(({ outlet }) => group.includes(outlet), taken > 0);
      if (focus.isCrowded && look !== 'new' && look !== 'moved') continue;
      const user = usage.ofOutlet.get(group[0]);
      const single = user ? shortName(laptopsCase, user.laptop) : 'free';
      nodes.push({
        id: `O${group[0]}`,
        kind: 'outlet',
        title: group.length === 1 ? `Outlet ${group[0] + 1}` : counted(group.length, 'outlet'),
        detail: group.length === 1 ? single : `${taken} taken`,
        detailLength: longestName,
        item: { kind: 'outlet', index: group[0] },
        look,
      });
      edges.push({ from: id, to: `O${group[0]}`, look, hasArrow: false });
    }
  }

  const givenUp = network.linksOn(move?.arcs.filter(isBackward) ?? []);
  for (const link of focus.links) {
    const uses = usage.of(link);
    const look = lookOf(
      ({ adaptors }) => adaptors.some((each) => network.linkOf(each) === link),
      uses > 0,
    );
    const label = givenUp.includes(link) ? '✕' : uses > 1 ? `×${uses}` : '';
    edges.push({
      from: typeId(link.from),
      to: typeId(link.to),
      look: givenUp.includes(link) ? 'undone' : look,
      hasArrow: true,
      label,
    });
  }
  return { nodes, edges };
}

export function cablesRoute(network: Network, move: Augmentation): Route {
  const { plugs, outlets } = network.laptopsCase;
  const { laptop } = move.changes[0];
  const end = network.typesOn(move).at(-1)!;
  const outlet = move.changes.findLast((each) => outlets[each.outlet] === end)!.outlet;
  const singly = isDrawnSingly(network);
  const start = `L${singly ? laptop : network.laptops[plugs[laptop]][0]}`;
  return routeOf(network, move, start, `O${singly ? outlet : network.outlets[end][0]}`);
}

function laptopDetail(
  { network, usage, bottleneck, move, isHint }: Situation,
  group: number[],
  hasMoved: boolean,
): string {
  const unpowered = group.length - usage.powered(group);
  if (bottleneck && unpowered > 0)
    return group.length === 1 ? '✕ no power' : `✕ ${unpowered} unpowered`;
  const touched = move?.changes.find(({ laptop }) => group.includes(laptop));
  if (group.length > 1 && touched)
    return `${hasMoved ? '↪' : '✓'} ${shortName(network.laptopsCase, touched.laptop)}`;
  if (group.length > 1) return `${usage.powered(group)} powered`;
  const connection = usage.ofLaptop.get(group[0]);
  if (!connection) return 'waiting';
  if (touched && isHint) return `try outlet ${connection.outlet + 1}`;
  return hasMoved ? `↪ outlet ${connection.outlet + 1}` : `✓ outlet ${connection.outlet + 1}`;
}

function shortName(laptopsCase: LaptopsCase, laptop: number): string {
  return shortened(laptopName(laptopsCase, laptop), 14);
}
