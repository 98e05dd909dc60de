import type { MeshSummary, PartSummary } from '../meshes/summary-schema';
import { objectsIn } from '../platform/json';
import { alternativesHint } from '../platform/suggest';
import type { LoadedCase } from './loaded-case';

// Solvers add these to the mesh's own parts.
const SOLVER_PART = /comput(ational|ing)_/;

/** The parts of a case's meshes, by their full dotted names. */
export class CaseParts {
  private readonly conditionTypes = new Map<string, string[]>();
  private readonly roots = new Set<string>();

  constructor(loaded: LoadedCase, meshes: { root: string | null; summary: MeshSummary }[]) {
    if (loaded.settings.some((document) => altersMesh(document.value))) return;
    for (const { root, summary } of meshes) {
      if (!root) continue;
      this.roots.add(root);
      this.conditionTypes.set(root, Object.keys(summary.conditions_by_type));
      this.add(root, summary.sub_model_parts);
    }
  }

  /** A hint if the meshes surely lack the part. */
  explainIfMissing(name: string): string | undefined {
    const known = [...this.conditionTypes.keys()];
    if (this.conditionTypes.has(name) || SOLVER_PART.test(name)) return undefined;
    const withRoot = known.find((part) => part.endsWith(`.${name}`));
    if (withRoot) return `Name it with its root: ${withRoot}.`;
    return this.roots.has(name.split('.')[0]) ? alternativesHint(name, known, 'parts') : undefined;
  }

  conditionsOf(name: string): string[] | undefined {
    return this.conditionTypes.get(name);
  }

  private add(parent: string, parts: Record<string, PartSummary>): void {
    for (const [name, part] of Object.entries(parts)) {
      this.conditionTypes.set(`${parent}.${name}`, Object.keys(part.condition_types));
      this.add(`${parent}.${name}`, part.sub_model_parts);
    }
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
