import { sequence } from '../columns';
import { pointAt } from '../query/bounds';
import { Locator } from './locator';
import type { Coloured, RemeshPlan } from './plan';

/** On a straight edge, MMG would slide the node between two colours along it. */
function junctions({ cell, facets, facetColours }: Coloured): number[] {
  if (cell.dimension === 3) return [];
  const colours = new Map<number, number[]>();
  facets.forEach((node, i) =>
    colours.set(node, [...(colours.get(node) ?? []), facetColours[i >> 1]]),
  );
  return [...colours]
    .filter(([, around]) => around.length !== 2 || around[0] !== around[1])
    .map(([node]) => node);
}

/** What MMG may not change in the mesh of a pass, by index. */
export function requiredIn(current: Coloured, plan: RemeshPlan) {
  const nodes = Locator.ofPoints(current.coordinates);
  const pinned = plan.pinned.toArray().map((old) => nodes.find(pointAt(plan.old.coordinates, old)));
  const isFrozen = plan.palette.labels.map((labels) => labels.some((one) => plan.frozen.has(one)));
  const frozenOf = (colours: Uint32Array) =>
    sequence(colours.length).filter((row) => isFrozen[colours[row]]);
  return {
    requiredNodes: Uint32Array.from([...pinned, ...junctions(current)]),
    requiredCells: frozenOf(current.cellColours),
    requiredFacets: frozenOf(current.facetColours),
  };
}
