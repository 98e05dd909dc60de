// Gives a new mesh of the same CAD the types, parts and data of the old one.
import type { CellType } from '../../mesh/cell-types';
import { concatenate, sequence, sortedUnique } from '../../mesh/columns';
import { derivedName } from '../../mesh/edit/derived-names';
import { keepOnly } from '../../mesh/edit/keep';
import { isLumped } from '../../mesh/edit/lineage';
import { countOf, nodesOfMembers } from '../../mesh/edit/members';
import { emptyMesh, ENTITY_KINDS } from '../../mesh/model';
import type { CadOrigin, DataBlock, EntityBlock, EntityKind, Mesh, Part } from '../../mesh/model';
import { freeSides, highestDimension, type CellRows } from '../../mesh/query/sides';
import type { RawMesh } from '../../mesh/raw-mesh';
import { carryData, type Carrier } from './carry-data';
import { isWhole, type Coverage, type Layer } from './coverage';
import { entityKey } from './description';
import type { Region } from './regions';
import { facingLike } from './relay';

/** Where no layer of elements fills a CAD entity, the largest stands in, so as to leave no gap. */
function layersToCarry(coverage: Coverage, kind: EntityKind): Layer[] {
  const layers = coverage.layers(kind);
  const top = highestDimension(coverage.mesh.elements);
  const largest = new Map<Region, Layer>();
  for (const layer of layers.toSorted((a, b) => a.count - b.count))
    largest.set(layer.region, layer);
  const standsIn = (layer: Layer) =>
    kind === 'elements' && layer.region.dimension === top && largest.get(layer.region) === layer;
  return layers.filter((layer) => isWhole(layer) || standsIn(layer));
}

class Carrying {
  /** What cannot go over, in words. */
  readonly lost: string[] = [];
  readonly notes = new Set<string>();
  private readonly cells = new Map<string, CellRows[]>();
  private readonly members = new Map<Layer, Uint32Array>();

  constructor(
    private readonly coverage: Coverage,
    private readonly raw: RawMesh,
  ) {
    for (const block of raw.blocks) {
      const key = entityKey(block.cell.dimension, block.entityTag ?? 0);
      this.cells.set(key, [...(this.cells.get(key) ?? []), block]);
    }
  }

  entities(kind: EntityKind): EntityBlock[] {
    const { coverage, raw } = this;
    const old = coverage.mesh;
    const layers = layersToCarry(coverage, kind);
    const strays =
      countOf(old, kind) - layers.filter(isWhole).reduce((sum, { count }) => sum + count, 0);
    if (strays > 0)
      this.lost.push(`${strays} ${kind} that do not fill a CAD entity with one type and property`);
    let end = 0;
    return layers.flatMap((layer) => {
      const first = end;
      const found = this.cells.get(layer.region.key) ?? [];
      const blocks = facingLike(old.nodes.coordinates, layer, raw.nodes.coordinates, found).map(
        ({ cell, connectivity }) => {
          const ids = sequence(connectivity.length / cell.nodeCount, end + 1);
          end += ids.length;
          const propertyIds = new Uint32Array(kind === 'geometries' ? 0 : ids.length).fill(
            layer.block.propertyIds[layer.row],
          );
          return { name: this.nameFor(layer, cell), cell, ids, propertyIds, connectivity };
        },
      );
      this.members.set(layer, sequence(end - first, first));
      return blocks;
    });
  }

  part(part: Part, prefix = ''): Part {
    const path = prefix + part.name;
    const { layers, nodeRegions, isExact } = this.coverage.ofPart(part);
    if (!isExact) this.lost.push(`what the part ${path} has beyond whole CAD entities`);
    const own = (kind: EntityKind) => this.membersOf(layers.filter((layer) => layer.kind === kind));
    return {
      ...part,
      nodes: this.nodesOf(nodeRegions),
      elements: own('elements'),
      conditions: own('conditions'),
      geometries: own('geometries'),
      constraints: new Uint32Array(),
      parts: part.parts.map((child) => this.part(child, `${path}.`)),
    };
  }

  data(title: string, blocks: DataBlock[], kind: EntityKind | 'nodes'): DataBlock[] {
    const carry: Carrier = (members) => {
      if (kind === 'nodes') {
        const { whole, isExact } = this.coverage.ofNodes(members);
        return isExact ? this.nodesOf(whole) : undefined;
      }
      const { whole, isExact } = this.coverage.ofEntities(kind, members);
      return isExact ? this.membersOf(whole) : undefined;
    };
    return blocks.flatMap((block) => {
      if (kind === 'nodes' && this.wouldChangeTotal(block)) {
        this.lost.push(`${title} ${block.variable}, whose total depends on the number of nodes`);
        return [];
      }
      const carried = carryData(block, carry);
      if (!carried) this.lost.push(`${title} ${block.variable}`);
      return carried ?? [];
    });
  }

  private wouldChangeTotal({ variable, indices, values }: DataBlock): boolean {
    if (!isLumped(variable) || values.every((value) => value === 0)) return false;
    return this.coverage
      .ofNodes(sortedUnique(indices))
      .whole.some(({ dimension }) => dimension > 0);
  }

  private nameFor({ kind, block }: Layer, cell: CellType): string {
    if (cell === block.cell) return block.name;
    const argument = 'mdpa_convert_cells, and remesh after that';
    return derivedName({ kind, name: block.name, cell, argument }, this.notes);
  }

  private membersOf(layers: Layer[]): Uint32Array {
    return concatenate(layers.flatMap((layer) => this.members.get(layer) ?? []));
  }

  private nodesOf(regions: Region[]): Uint32Array {
    const blocks = regions.flatMap(({ key }) => this.cells.get(key) ?? []);
    return sortedUnique(concatenate(blocks.map(({ connectivity }) => connectivity)));
  }
}

function joinAlike(blocks: EntityBlock[]): EntityBlock[] {
  const runs: EntityBlock[][] = [];
  for (const block of blocks) {
    const run = runs.at(-1);
    if (run?.[0].name === block.name) run.push(block);
    else runs.push([block]);
  }
  return runs.map((run) => ({
    ...run[0],
    ids: concatenate(run.map(({ ids }) => ids)),
    propertyIds: concatenate(run.map(({ propertyIds }) => propertyIds)),
    connectivity: concatenate(run.map(({ connectivity }) => connectivity)),
  }));
}

/** What is tied to the old nodes and cells themselves. */
function neverCarried({ mesh, regions }: Coverage): string[] {
  const isOffCad = (block: CellRows & { parents: Uint32Array }) =>
    block.parents.filter((_, row) => regions.cadCellAt(block, row) < 0).length;
  const used = nodesOfMembers(mesh, { elements: sequence(countOf(mesh, 'elements')) });
  const counts: [number, string][] = [
    [
      freeSides(mesh).reduce((sum, block) => sum + isOffCad(block), 0),
      'free sides of elements that are off the CAD, as nodes were moved or elements deleted',
    ],
    [mesh.nodes.ids.length - used.length, 'nodes that no element uses'],
    [countOf(mesh, 'constraints'), 'constraints'],
    [mesh.legacyMeshes.length, 'Mesh blocks'],
    [mesh.communicators.length, 'CommunicatorData blocks'],
  ];
  return counts.filter(([count]) => count > 0).map(([count, what]) => `${count} ${what}`);
}

/** `raw` is in place already, and `cad` is its origin. */
export function carryOver(coverage: Coverage, raw: RawMesh, cad?: CadOrigin) {
  const old = coverage.mesh;
  const carrying = new Carrying(coverage, raw);
  const { data, tables, properties } = old;
  const mesh: Mesh = { ...emptyMesh(), data, tables, properties, nodes: raw.nodes, cad };
  for (const kind of ENTITY_KINDS) mesh[kind] = joinAlike(carrying.entities(kind));
  mesh.parts = old.parts.map((part) => carrying.part(part));
  mesh.nodalData = carrying.data('NodalData', old.nodalData, 'nodes');
  mesh.elementalData = carrying.data('ElementalData', old.elementalData, 'elements');
  mesh.conditionalData = carrying.data('ConditionalData', old.conditionalData, 'conditions');
  // A solid that the old mesh had dropped stays out.
  const used = nodesOfMembers(mesh, { elements: sequence(countOf(mesh, 'elements')) });
  const kept = used.length < raw.nodes.ids.length ? keepOnly(mesh, { nodes: used }) : mesh;
  return {
    mesh: kept,
    lost: [...neverCarried(coverage), ...carrying.lost],
    notes: [...carrying.notes],
  };
}

/** What remeshing would lose, known before any meshing. */
export function foreseeLosses(coverage: Coverage): string[] {
  return carryOver(coverage, { nodes: emptyMesh().nodes, blocks: [], nodeSets: new Map() }).lost;
}
