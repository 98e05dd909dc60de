// A mesh in terms of whole CAD entities, which is all of it that can outlive its nodes.
import { IndexColumn } from '../../mesh/columns';
import { stemOf } from '../../mesh/edit/derived-names';
import { countOf } from '../../mesh/edit/members';
import { maskOf } from '../../mesh/edit/rows';
import { NOT_FOUND } from '../../mesh/id-index';
import {
  ENTITY_KINDS,
  type EntityBlock,
  type EntityKind,
  type Mesh,
  type Part,
} from '../../mesh/model';
import { membersOf } from '../../mesh/query/parts';
import type { Region, Regions } from './regions';

/** Entities of one type and property on one CAD entity. A face may bear several layers. */
export interface Layer {
  kind: EntityKind;
  region: Region;
  count: number;
  /** Where the first of them is. */
  block: EntityBlock;
  row: number;
}

export interface Covered<Whole> {
  whole: Whole[];
  /** Whether nothing is left over. */
  isExact: boolean;
}

function findLayers(mesh: Mesh, regions: Regions, kind: EntityKind) {
  const layers: Layer[] = [];
  const numbers = new Map<string, number>();
  const depthsByType = new Map<string, Uint8Array>();
  /** Holds number + 1, and 0 for an entity that is not on the CAD. */
  const layerOf = new IndexColumn(countOf(mesh, kind));
  for (const block of mesh[kind]) {
    // Triangles and quadrilaterals may share a face.
    const family = stemOf(block.name);
    for (let row = 0; row < block.ids.length; row++) {
      const region = regions.regionAt(block, row, kind === 'elements' ? layerOf.length : NOT_FOUND);
      if (!region) {
        layerOf.push(0);
        continue;
      }
      const type = `${family} ${block.propertyIds.at(row)}`;
      const depths = depthsByType.get(type) ?? new Uint8Array(regions.cadCellCount);
      depthsByType.set(type, depths);
      const depth = region.dimension < 3 ? depths[regions.cadCellAt(block, row)]++ : 0;
      const key = `${region.key} ${type} ${depth}`;
      const number = numbers.get(key) ?? layers.push({ kind, region, count: 0, block, row });
      numbers.set(key, number);
      layers[number - 1].count++;
      layerOf.push(number);
    }
  }
  return { layers, layerOf: layerOf.toArray() };
}

export const isWhole = ({ count, region }: Layer) => count === region.cellCount;

export class Coverage {
  private readonly found: Record<EntityKind, ReturnType<typeof findLayers>>;

  constructor(
    readonly mesh: Mesh,
    readonly regions: Regions,
  ) {
    const of = (kind: EntityKind) => findLayers(mesh, regions, kind);
    this.found = {
      elements: of('elements'),
      conditions: of('conditions'),
      geometries: of('geometries'),
    };
  }

  layers(kind: EntityKind): Layer[] {
    return this.found[kind].layers;
  }

  /** `members` are distinct. A layer counts if they hold all of it. */
  ofEntities(kind: EntityKind, members: Uint32Array): Covered<Layer> {
    const { layers, layerOf } = this.found[kind];
    const counts = new Uint32Array(layers.length + 1);
    for (const member of members) counts[layerOf[member]]++;
    const whole = layers.filter(({ count }, i) => counts[i + 1] === count);
    const held = whole.filter(isWhole).reduce((sum, { count }) => sum + count, 0);
    return { whole, isExact: held === members.length };
  }

  /** The fewest regions that explain the nodes, beginning with `likely`. */
  ofNodes(nodes: Uint32Array, likely: Region[] = []): Covered<Region> {
    const [unexplained, explained] = [1, 2];
    const states = maskOf(this.mesh.nodes.ids.length, nodes);
    const whole: Region[] = [];
    let left = nodes.length;
    const take = (region: Region) => {
      if (!region.nodes.every((node) => states[node] > 0)) return;
      const before = left;
      for (const node of region.nodes) {
        if (states[node] === unexplained) left--;
        states[node] = explained;
      }
      if (left < before || likely.includes(region)) whole.push(region);
    };
    likely.forEach(take);
    // A narrow face has all its nodes on its neighbours, and must not come along with them.
    const largestFirst = (a: Region, b: Region) =>
      b.dimension - a.dimension || b.nodes.length - a.nodes.length;
    if (left > 0) this.regions.all.toSorted(largestFirst).forEach(take);
    return { whole, isExact: left === 0 };
  }

  ofPart(part: Part) {
    const entities = ENTITY_KINDS.map((kind) => this.ofEntities(kind, membersOf(part, kind)));
    const layers = entities.flatMap(({ whole }) => whole);
    const underLayers = layers.filter(isWhole).map(({ region }) => region);
    const nodes = this.ofNodes(membersOf(part, 'nodes'), underLayers);
    return {
      layers,
      nodeRegions: nodes.whole,
      regions: [...new Set([...underLayers, ...nodes.whole])],
      isExact: nodes.isExact && entities.every(({ isExact }) => isExact),
    };
  }
}
