import { countOf } from '../../mesh/edit/members';
import { nameOf, type Assignment } from './assignments';
import { setting, within } from './field';
import { isPressure } from './load-readers';
import type { Fault } from './load-targets';
import { extentsOf } from './mesh-questions';
import type { Model } from './model';

/** In the mesh's own units, as if its elements filled its box. */
function typicalCellSize({ mesh, dimension }: Model): number {
  const box = extentsOf(mesh).slice(0, dimension);
  const volume = box.reduce((product, side) => product * side, 1);
  return (volume / Math.max(1, countOf(mesh, 'elements'))) ** (1 / dimension);
}

/** The stiffness that Kratos adds for a pressure is too large by about a face's area. */
export function pressureStiffness(model: Model, load: Assignment): Fault | undefined {
  const isLinear =
    model.solver.analysis_type === 'linear' && /^(static|dynamic)$/.test(model.solverType);
  if (!isLinear || !isPressure(load) || typicalCellSize(model) <= 1) return undefined;
  return {
    severity: 'warning',
    type: 'PressureStiffness',
    message: `For ${nameOf(load)} Kratos adds a stiffness that grows with the faces' area, which falsifies a linear analysis of a mesh in millimetres.`,
    hint: 'Make the analysis non_linear, or add the load again with the kind pressure.',
    fixes: [setting('Make the analysis non_linear', within(model, 'analysis_type'), 'non_linear')],
  };
}
