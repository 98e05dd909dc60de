// A template names the parts of the generated meshes. A stored mesh has parts of its own.
import type { Saved } from '../../meshes/mesh-files';
import type { StoredMesh } from '../../meshes/store/schema';
import { WorkbenchError } from '../../platform/errors';
import { isObject, objectAt, stringAt, type JsonObject } from '../../platform/json';
import { alternativesHint } from '../../platform/suggest';
import type { Template } from './registry';

export type FittedMesh = Saved<{
  space: 2 | 3;
  wholePart: string;
  boundaries: string[];
  groups: string[];
}>;

/** Overrides that suit the template to the mesh, with the caller's own on top. */
export function overridesFor(
  template: Template,
  stored: StoredMesh,
  { result }: FittedMesh,
  given: JsonObject,
): JsonObject {
  const { space, wholePart, boundaries } = result;
  if (given.domain_size !== undefined && given.domain_size !== space) {
    throw new WorkbenchError('ValidationError', `${stored.name} is a ${space}D mesh.`, {
      hint: 'Leave domain_size out: it follows the mesh.',
    });
  }
  const suited = Object.entries({
    domain_size: space,
    material_model_part: `${template.model_part_name}.${wholePart}`,
    volume_part: wholePart,
    domain_parts: [wholePart],
    skin_parts: boundaries,
    boundary_parts: boundaries,
  }).filter(([name]) => name in template.placeholders);
  return { ...Object.fromEntries(suited), ...given };
}

/**
 * Removes the template's own conditions: a part that happens to be named `left` is not thereby
 * meant to be clamped. Those that the caller placed stay, and must be on a part of the mesh.
 */
export function keepGivenConditions(
  parameters: unknown,
  template: Template,
  { result }: FittedMesh,
  given: JsonObject,
): void {
  const root = template.model_part_name;
  const named = [root, ...Object.values(given).flat(), ...essentialParts(template, given).values()];
  const parts = [root, ...result.groups.map((group) => `${root}.${group}`)];
  const lists = objectAt(parameters, 'processes');
  for (const [list, processes] of Object.entries(lists)) {
    if (!Array.isArray(processes)) continue;
    lists[list] = processes.filter(isObject).filter((process) => {
      const part = stringAt(process, 'Parameters', 'model_part_name') ?? root;
      if (!named.includes(part)) return false;
      if (parts.includes(part)) return true;
      throw new WorkbenchError('UnknownSubModelPart', `The mesh has no part ${part}.`, {
        hint: alternativesHint(part, parts, 'parts'),
      });
    });
  }
}

function essentialParts({ placeholders }: Template, given: JsonObject) {
  const essential = Object.entries(placeholders).filter(([, { is_essential }]) => is_essential);
  return new Map(essential.map(([name, usual]) => [name, String(given[name] ?? usual.default)]));
}

export function refuseMissingParts(template: Template, { result }: FittedMesh, given: JsonObject) {
  const parts = result.groups.map((group) => `${template.model_part_name}.${group}`);
  for (const [name, part] of essentialParts(template, given)) {
    if (parts.includes(part)) continue;
    throw new WorkbenchError('UnknownSubModelPart', `The mesh has no part ${part}.`, {
      hint: `Give ${name} in overrides. ${alternativesHint(part, parts, 'parts')}`,
    });
  }
}
