import type { MeshSummary, PartSummary } from '../meshes/summary-schema';
import { objectsIn } from '../platform/json';
import { alternativesHint } from '../platform/suggest';
import type { LoadedCase } from './loaded-case';

// Solvers add these to the mesh's own parts.
export const SOLVER_PART = /comput(ational|ing)_/;

type RootedMesh = { root: string | null; summary: MeshSummary };

/** The roots and parts of meshes, by their full dotted names. */
export function partsOfMeshes(meshes: RootedMesh[]) {
  const found = new Map<string, { conditionTypes: string[]; isEmpty: boolean }>();
  const add = (parent: string, parts: Record<string, PartSummary>) => {
    for (const [name, part] of Object.entries(parts)) {
      const { nodes, elements, conditions, geometries, constraints } = part;
      const isEmpty = !(nodes || elements || conditions || geometries || constraints);
      found.set(`${parent}.${name}`, {
        conditionTypes: Object.keys(part.condition_types),
        isEmpty,
      });
      add(`${parent}.${name}`, part.sub_model_parts);
    }
  };
  for (const { root, summary } of meshes) {
    if (!root) continue;
    found.set(root, { conditionTypes: Object.keys(summary.conditions_by_type), isEmpty: false });
    add(root, summary.sub_model_parts);
  }
  return found;
}

/** The parts of a case's meshes, where nothing in the case changes them. */
export class CaseParts {
  private readonly parts: ReturnType<typeof partsOfMeshes>;

  constructor(loaded: LoadedCase, meshes: RootedMesh[]) {
    const isAltered = loaded.settings.some((document) => altersMesh(document.value));
    this.parts = partsOfMeshes(isAltered ? [] : meshes);
  }

  /** A hint if the meshes surely lack the part. */
  explainIfMissing(name: string): string | undefined {
    const known = [...this.parts.keys()];
    if (this.parts.has(name) || SOLVER_PART.test(name)) return undefined;
    const withRoot = known.find((part) => part.endsWith(`.${name}`));
    if (withRoot) return `Name it with its root: ${withRoot}.`;
    return this.parts.has(name.split('.')[0]) ? alternativesHint(name, known, 'parts') : undefined;
  }

  conditionsOf(name: string): string[] | undefined {
    return this.parts.get(name)?.conditionTypes;
  }
}

/** Modelers and some processes create parts and entities that no file shows. */
function altersMesh(settings: unknown): boolean {
  return [...objectsIn(settings)].some(
    ([object]) =>
      (Array.isArray(object.modelers) && object.modelers.length > 0) ||
      /replace|skin_detection|mmg_/.test(String(object.python_module)),
  );
}
