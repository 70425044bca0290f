import type { TreeNode } from '../learn';

/** In a taller tree a parent is level with its first child, or it would be out of that child's view. */
const MAX_LEAVES_CENTRED = 14;

export interface TreeLayout {
  /** By node, in units of one node. */
  readonly rows: readonly number[];
  readonly columns: readonly number[];
  readonly width: number;
  readonly height: number;
}

/** Places the finished tree from left to right, a row a leaf, so that nothing moves while it grows. */
export function layOutTree(nodes: readonly TreeNode[]): TreeLayout {
  const rows: number[] = [];
  const columns: number[] = [];
  let leaves = 0;
  nodes.forEach(({ parent }, node) => {
    columns.push(parent < 0 ? 0 : columns[parent] + 1);
    rows.push(leaves);
    if (nodes[node + 1]?.parent !== node) leaves++;
  });
  if (leaves <= MAX_LEAVES_CENTRED) {
    for (let node = nodes.length - 1; node >= 0; node--) {
      const lastChild = nodes.findLastIndex(({ parent }) => parent === node);
      if (lastChild >= 0) rows[node] = (rows[node + 1] + rows[lastChild]) / 2;
    }
  }
  return { rows, columns, width: Math.max(...columns) + 1, height: leaves };
}
