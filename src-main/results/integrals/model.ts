import { CELL_TYPES } from '../../mesh/cell-types';
import { concatenate, sequence, sortedUnique } from '../../mesh/columns';
import type { Grid } from '../../mesh/grid';
import { boundsOf } from '../../mesh/query/bounds';
import { WorkbenchError } from '../../platform/errors';
import { partNamed, type GroupFacts, type ModelFacts, type PartFacts } from '../model-facts';
import { forEachPoint, type CellPoint, type Region } from './cell-points';
import { Faces } from './faces';
import type { Integrals } from './schema';

export type Findings = Omit<Integrals, 'quantity' | 'available_parts'>;

export const union = (lists: Uint32Array[]) => sortedUnique(concatenate(lists));

// The steps of a run share their facts, and so their faces.
const knownFaces = new WeakMap<ModelFacts | Grid, Faces>();

/** One result, with what the worker recorded about its model. */
export class Model {
  readonly dimension: number;
  readonly nodeCount: number;
  /** Undeformed, but for a fluid on a moving mesh. */
  readonly xyz: Float64Array;

  constructor(
    readonly grid: Grid,
    readonly facts: ModelFacts | undefined,
  ) {
    this.dimension = CELL_TYPES.reduce(
      (most, { code, dimension }) =>
        dimension > most && grid.cells.types.includes(code) ? dimension : most,
      0,
    );
    this.nodeCount = grid.nodes.coordinates.length / 3;
    this.xyz = facts ? this.movedBy('MESH_DISPLACEMENT') : grid.nodes.coordinates;
  }

  get whole(): PartFacts {
    return (
      this.facts?.parts[0] ?? {
        name: 'model',
        nodes: sequence(this.nodeCount),
        cells: sequence(this.grid.cells.types.length),
        conditions: [],
      }
    );
  }

  get isPlane(): boolean {
    if (this.facts) return this.facts.dimension === 2;
    const { min, max } = boundsOf(this.xyz);
    return min[2] === max[2];
  }

  get faces(): Faces {
    const key = this.facts ?? this.grid;
    const faces =
      knownFaces.get(key) ??
      new Faces(this.grid, this.dimension, this.isPlane, this.whole.conditions);
    knownFaces.set(key, faces);
    return faces;
  }

  /** The sub model parts without elements. */
  get boundaryParts(): PartFacts[] {
    return (this.facts?.parts.slice(1) ?? []).filter(
      ({ cells, nodes }) => cells.length === 0 && nodes.length > 0,
    );
  }

  needFacts(what: string): ModelFacts {
    if (this.facts) return this.facts;
    throw new WorkbenchError('NoModelFacts', `This file alone does not tell ${what}.`, {
      hint: 'Give the job_id of a new run, or a session_id. Quantity integral works on any whole file.',
    });
  }

  partsNamed(names: string[] | undefined): PartFacts[] | undefined {
    const parts = names?.map((name) => partNamed(this.needFacts('its parts'), name));
    const empty = parts?.find(({ nodes }) => nodes.length === 0);
    if (!empty) return parts && [...new Set(parts)];
    throw new WorkbenchError('EmptyPart', `${empty.name} has no nodes in this result.`, {
      hint: 'Name another part.',
    });
  }

  groupOf(cell: number): GroupFacts | undefined {
    return this.facts?.groups.find((group) => cell < group.first_cell + group.cell_count);
  }

  /** A vector comes with three components. */
  nodal(name: string): Float64Array | undefined {
    const field = this.grid.fields.find((one) => one.name === name && one.association === 'point');
    if (field?.components !== 2) return field?.values;
    return new Float64Array(3 * this.nodeCount).map((_, i) =>
      i % 3 === 2 ? 0 : field.values[2 * Math.floor(i / 3) + (i % 3)],
    );
  }

  needNodal(name: string, components: number, hint: string): Float64Array {
    const values = this.nodal(name);
    if (values?.length === components * this.nodeCount) return values;
    throw new WorkbenchError('UnknownVariable', `The result has no ${name} at its nodes.`, {
      status: 404,
      hint,
    });
  }

  /** With reactions off, Kratos' own files hold zeros, which must not pass for a sum. */
  needReactions(name: string, components: number): Float64Array {
    const hint = `Set "compute_reactions": true in solver_settings and run again. The case's own output must also list ${name}.`;
    const values = this.needNodal(name, components, hint);
    if (this.facts || values.some((value) => value !== 0)) return values;
    throw new WorkbenchError('UnknownVariable', `${name} is zero at every node.`, {
      status: 404,
      hint,
    });
  }

  movedBy(name: string): Float64Array {
    const { coordinates } = this.grid.nodes;
    const shift = this.nodal(name);
    return shift ? coordinates.map((value, i) => value + shift[i]) : coordinates;
  }

  /** `around` is the length of the point's ring in an axisymmetric model, and else 1. */
  integrate(region: Region, visit: (point: CellPoint, around: number) => void): void {
    forEachPoint(this.xyz, region, (point) => {
      const isRing = this.facts?.is_axisymmetric && point.dimension > 0;
      visit(point, isRing ? 2 * Math.PI * point.coordinate(0) : 1);
    });
  }

  /** Ends a convention. */
  get depthNote(): string {
    if (this.facts?.is_axisymmetric) return ' For the whole ring.';
    return this.isPlane && this.dimension === 2 ? ' Per unit depth.' : '';
  }
}
