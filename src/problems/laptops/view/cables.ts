/** The everyday picture: laptops on the left, outlets on the right, and plug types between. */
import { counted, shortened } from '../../../base/text/words';
import { type Chain, type LaptopsCase, typesAlong } from '../case';
import { type Augmentation, isBackward } from '../solve';
import {
  type Diagram,
  type DiagramEdge,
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
  const { network, usage } = situation;
  const { laptopsCase } = network;
  const longestName = Math.max(
    ...laptopsCase.plugs.map((_, laptop) => shortName(laptopsCase, laptop).length),
  );
  function groupsOf(members: number[]): number[][] {
    if (isDrawnSingly(network)) return members.map((each) => [each]);
    return members.length > 0 ? [members] : [];
  }
  const isDrawn = (look: string): boolean => !focus.isCrowded || look === 'new' || look === 'moved';

  const nodes: DiagramNode[] = [];
  const edges = gapEdges(focus);
  for (const type of focus.types) {
    const id = typeId(type);
    const isUsed =
      usage.powered(network.laptops[type]) > 0 ||
      network.linksAt[type].some((link) => usage.of(link) > 0);
    const passes = (connection: Chain): boolean =>
      typesAlong(laptopsCase, connection).includes(type);
    nodes.push(typeNode(situation, type, lookOf(situation, passes, isUsed)));

    for (const group of groupsOf(network.laptops[type])) {
      const look = lookOf(
        situation,
        ({ laptop }) => group.includes(laptop),
        usage.powered(group) > 0,
      );
      if (!isDrawn(look)) continue;
      nodes.push(laptopNode(situation, group, look, longestName));
      edges.push({ from: `L${group[0]}`, to: id, look, hasArrow: false });
    }
    for (const group of groupsOf(network.outlets[type])) {
      const look = lookOf(
        situation,
        ({ outlet }) => group.includes(outlet),
        usage.taken(group) > 0,
      );
      if (!isDrawn(look)) continue;
      nodes.push(outletNode(situation, group, look, longestName));
      edges.push({ from: id, to: `O${group[0]}`, look, hasArrow: false });
    }
  }
  return { nodes, edges: [...edges, ...adaptorEdges(situation, focus)], isWhole: focus.isWhole };
}

/** How this step touches something, given the connections that it belongs to. */
function lookOf(
  { move }: Situation,
  isPart: (connection: Chain) => boolean,
  isUsed: boolean,
): string {
  const [added, ...moved] = move?.changes ?? [];
  if (added && isPart(added)) return 'new';
  if (moved.some(isPart)) return 'moved';
  return isUsed ? 'used' : 'idle';
}

function laptopNode(
  situation: Situation,
  group: number[],
  look: string,
  longestName: number,
): DiagramNode {
  const {
    network: { laptopsCase },
    usage,
    bottleneck,
    picked,
  } = situation;
  const isSingle = group.length === 1;
  const isStranded = bottleneck !== undefined && usage.powered(group) < group.length;
  return {
    id: `L${group[0]}`,
    kind: 'laptop',
    ...titled(isSingle ? laptopTitle(laptopsCase, group[0]) : counted(group.length, 'laptop')),
    tag: tagOf(group),
    detail: laptopDetail(situation, group, look === 'moved'),
    detailLength: isSingle
      ? `✓ outlet ${laptopsCase.outlets.length}`.length + 1
      : Math.max(`✕ ${group.length} unpowered`.length, longestName + 2),
    item: { kind: 'laptop', index: group.find((each) => !usage.ofLaptop.has(each)) ?? group[0] },
    look: `${isStranded ? 'stranded' : look} ${group.includes(picked ?? -1) ? 'picked' : ''}`,
  };
}

function outletNode(
  { network, usage }: Situation,
  group: number[],
  look: string,
  longestName: number,
): DiagramNode {
  const user = usage.ofOutlet.get(group[0]);
  const single = user ? shortName(network.laptopsCase, user.laptop) : 'free';
  return {
    id: `O${group[0]}`,
    kind: 'outlet',
    title: group.length === 1 ? `Outlet ${group[0] + 1}` : counted(group.length, 'outlet'),
    tag: tagOf(group),
    detail: group.length === 1 ? single : `${usage.taken(group)} taken`,
    detailLength: longestName,
    item: { kind: 'outlet', index: group[0] },
    look,
  };
}

function tagOf(group: readonly number[]): string {
  return group.length === 1 ? String(group[0] + 1) : `×${group.length}`;
}

function adaptorEdges(situation: Situation, focus: Focus): DiagramEdge[] {
  const { network, usage, move } = situation;
  const givenUp = network.linksOn(move?.arcs.filter(isBackward) ?? []);
  return focus.links.map((link) => {
    const ends = { from: typeId(link.from), to: typeId(link.to), hasArrow: true };
    if (givenUp.includes(link)) return { ...ends, look: 'undone', label: '✕' };
    const uses = usage.of(link);
    const look = lookOf(
      situation,
      ({ adaptors }) => adaptors.some((each) => network.linkOf(each) === link),
      uses > 0,
    );
    return { ...ends, look, label: uses > 1 ? `×${uses}` : '' };
  });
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
