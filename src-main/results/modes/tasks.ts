import { boundsOf, distanceBetween } from '../../mesh/query/bounds';
import type { Vector3 } from '../../platform/arrays';
import { WorkbenchError } from '../../platform/errors';
import { grids } from '../grids';
import { forEachMass, weigh } from '../integrals/mass';
import { Model } from '../integrals/model';
import { byAxis, scaled } from '../integrals/vectors';
import { modelFactsOf } from '../model-facts';
import { bodiesOf, deformationOf, inner, twistOf } from './rigid-motion';
import type { Mode } from './schema';

/** Of a shape's size. Eigensolvers leave far less in a rigid mode, and an elastic one has far more. */
const NEGLIGIBLE = 1e-4;
const AXES = ['X', 'Y', 'Z'] as const;

type Shape = Pick<
  Mode,
  'rigid_body' | 'dominant_direction' | 'direction_shares' | 'effective_mass_fraction'
>;

/** (∫ρu)² / ∫ρu·u over the mass, which needs no normalised shape. */
function effectiveMassFraction(
  model: Model,
  displacement: Float64Array,
  modelMass: number,
): Vector3 {
  const momentum: Vector3 = [0, 0, 0];
  let modalMass = 0;
  forEachMass(model, model.whole.cells, (point, mass) => {
    for (let axis = 0; axis < 3; axis++) {
      const moved = point.interpolate(displacement, 3, axis);
      momentum[axis] += mass * moved;
      modalMass += mass * moved * moved;
    }
  });
  if (model.facts?.is_axisymmetric) momentum[0] = 0;
  return byAxis((axis) => (modalMass > 0 ? momentum[axis] ** 2 / modalMass / modelMass : 0));
}

function describeShape(model: Model, bodies: Uint32Array[], modelMass: number | undefined): Shape {
  const displacement = model.needNodal(
    'DISPLACEMENT',
    3,
    'Only the modes of a structure can be described.',
  );
  const rotation = model.nodal('ROTATION') ?? new Float64Array(0);
  const [moved, turned] = [inner(displacement, displacement), inner(rotation, rotation)];
  if (!Number.isFinite(moved + turned) || moved + turned === 0) {
    throw new WorkbenchError('InvalidResult', 'A mode shape is zero or not finite.', {
      hint: 'Check DENSITY and the supports, and run again.',
    });
  }
  const isNegligible = (part: (body: Uint32Array) => number, whole: number) =>
    bodies.reduce((sum, body) => sum + part(body), 0) < NEGLIGIBLE ** 2 * whole;
  const { min, max } = boundsOf(model.xyz);
  if (moved < (NEGLIGIBLE * distanceBetween(min, max)) ** 2 * NEGLIGIBLE * turned) {
    return {
      rigid_body: isNegligible((body) => twistOf(rotation, body), turned),
      dominant_direction: 'rotation',
      direction_shares: [0, 0, 0],
      ...(modelMass && { effective_mass_fraction: [0, 0, 0] }),
    };
  }
  const squares: Vector3 = [0, 0, 0];
  displacement.forEach((value, i) => (squares[i % 3] += value * value));
  return {
    rigid_body: isNegligible((body) => deformationOf(model.xyz, displacement, body), moved),
    dominant_direction: AXES[squares.indexOf(Math.max(...squares))],
    direction_shares: scaled(squares, 1 / moved),
    ...(modelMass && {
      effective_mass_fraction: effectiveMassFraction(model, displacement, modelMass),
    }),
  };
}

const readModel = async (file: string) =>
  new Model(await grids.read(file), await modelFactsOf(file));

/** These run in the compute process. */
export const modeTasks = {
  async describeModes({ files, isVibration }: { files: string[]; isVibration: boolean }) {
    const first = await readModel(files[0]);
    const bodies = bodiesOf(first.grid.cells, first.nodeCount);
    const { sums, warnings } = first.facts
      ? weigh(first, first.whole.cells)
      : { sums: {}, warnings: ['These files do not tell their materials. Run again for masses.'] };
    // Shares of a mass that is partly unknown would mislead.
    const wholeMass = isVibration && warnings.length === 0 ? sums.mass : undefined;
    const shapes = [];
    for (const file of files) shapes.push(describeShape(await readModel(file), bodies, wholeMass));
    return { shapes, mass: sums.mass ?? null, warnings };
  },
};

export type ModeTasks = typeof modeTasks;
