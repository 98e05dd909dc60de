import type { JsonDocument } from '../../cases/json-document';
import { unsupportedKind } from '../../cases/single-model';
import { WorkbenchError } from '../../platform/errors';
import { isObject, stringAt, valueAt } from '../../platform/json';

// All that these do is in the model part, and so in its restart file.
const BUILDING_MODELER = /import_?mdpa|create_?entities_?from_?geometries/i;

function obstacleIn(parameters: JsonDocument): string | undefined {
  const kind = unsupportedKind(parameters);
  if (kind) return `${kind} cases`;
  const { value } = parameters;
  if (!isObject(valueAt(value, ['solver_settings', 'model_import_settings']))) {
    return 'a solver that couples others, or has no model_import_settings';
  }
  const modelers: unknown[] = Array.isArray(value.modelers) ? value.modelers : [];
  const other = modelers
    .map((modeler) => stringAt(modeler, 'name') ?? stringAt(modeler, 'modeler_name') ?? '')
    .find((name) => !BUILDING_MODELER.test(name));
  return other === undefined ? undefined : `a case with the modeler "${other}"`;
}

export function refuseUnlessRestartable(parameters: JsonDocument): void {
  const obstacle = obstacleIn(parameters);
  if (!obstacle) return;
  throw new WorkbenchError('UnsupportedCase', `A checkpoint cannot restore ${obstacle}.`, {
    hint: 'Checkpoints need a serial case of one stage and one solver. Run this one from its start.',
  });
}
