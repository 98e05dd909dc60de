import { numberAt, objectAt, objectsIn, stringAt, type JsonObject } from '../../platform/json';
import type { Stage } from '../editing/parameters-file';
import type { InspectedCase } from '../inspect-case';
import { materialEntries } from '../materials/entries';
import type { PartQuery } from './part-facts';

export type CaseModel = Pick<InspectedCase, 'meshes' | 'materials'>;

export const rootOf = (part: string) => part.split('.')[0];
export const pathOf = (part: string) => part.split('.').slice(1).join('.');

/** The innermost solver settings that name the part's root. */
export function solverOf({ settings, at }: Stage, part: string) {
  const top = objectAt(settings, 'solver_settings');
  const all = [...objectsIn(top, [...at, 'solver_settings'])];
  const owns = ([object]: [JsonObject, unknown]) =>
    'solver_type' in object && stringAt(object, 'model_part_name') === rootOf(part);
  const [solver, path] = all.findLast(owns) ?? all[0];
  const space = numberAt(solver, 'domain_size') ?? numberAt(top, 'domain_size') ?? 3;
  return { solver, path, space };
}

/** Undefined if no mesh file holds the part. */
export function locatePart(model: CaseModel, stage: Stage, part: string) {
  const mesh = model.meshes.find(({ root }) => root === rootOf(part));
  const thicknesses = model.materials
    .flatMap((document) => materialEntries(document))
    .filter((entry) => rootOf(entry.part) === rootOf(part))
    .map(({ part: of, variables }): [string, number] => [
      pathOf(of),
      numberAt(variables, 'THICKNESS') ?? 1,
    ]);
  const query: PartQuery = { path: pathOf(part), space: solverOf(stage, part).space, thicknesses };
  return mesh && { file: mesh.file, query };
}
