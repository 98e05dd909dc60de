// The rules that need the mesh as well as the JSON.
import type { PartSummary } from '../../meshes/summary-schema';
import { objectsIn, stringAt, valueAt } from '../../platform/json';
import type { InspectedCase } from '../inspect-case';
import type { JsonDocument } from '../json-document';
import type { Finding } from './finding';

function hasPart(parts: Record<string, PartSummary>, [name, ...inner]: string[]): boolean {
  if (!Object.hasOwn(parts, name)) return false;
  return inner.length === 0 || hasPart(parts[name].sub_model_parts, inner);
}

export function partsWithoutRoot(inspected: InspectedCase, document: JsonDocument): Finding[] {
  const oldRoot = stringAt(inspected.parameters?.value, 'problem_data', 'model_part_name');
  const meshes = inspected.meshes.map((mesh) => ({ ...mesh, root: mesh.root ?? oldRoot }));
  const reader = inspected.references.find(({ file }) => file === document.file)?.modelPart;
  return [...objectsIn(document.value)].flatMap(([object, path]): Finding[] => {
    const name = stringAt(object, 'model_part_name');
    const isTarget = path.at(-1) === 'Parameters' || path[0] === 'properties';
    if (!name || !isTarget || meshes.some(({ root }) => root === name.split('.')[0])) return [];
    const roots = meshes
      .filter(({ summary }) => hasPart(summary.sub_model_parts, name.split('.')))
      .flatMap(({ root }) => root ?? []);
    if (roots.length === 0) return [];
    const owners = reader && roots.includes(reader) ? [reader] : [...new Set(roots)];
    const names = owners.map((root) => `${root}.${name}`);
    const place = document.place([...path, 'model_part_name']);
    const isClear = names.length === 1;
    return [
      {
        rule: 'part_without_root',
        severity: 'error',
        message: `The part ${name} must now be named with its root.`,
        remedy: `Write ${names.join(' or ')}${isClear ? '' : ', whichever is meant.'}`,
        ...place,
        edits: isClear
          ? [{ op: 'set', file: place.file, pointer: place.pointer, value: names[0] }]
          : [],
      },
    ];
  });
}

/** These replace every condition by a wall condition, and crash on one that has a single node. */
const REPLACING_SOLVER = /^(monolithic|fractional_?step|embedded)/i;

export function pointsInFluidMeshes({ meshes, references }: InspectedCase): Finding[] {
  return meshes.flatMap(({ file, summary }): Finding[] => {
    const points = Object.keys(summary.conditions_by_type).filter((name) => name.endsWith('D1N'));
    const reader = references.find((reference) => reference.file === file);
    const solver = reader && valueAt(reader.document.value, reader.at.slice(0, -2));
    if (!reader || points.length === 0) return [];
    if (!REPLACING_SOLVER.test(stringAt(solver, 'solver_type') ?? '')) return [];
    return [
      {
        rule: 'fluid_point_condition',
        severity: 'error',
        message: `The fluid solver crashes on the ${points.join(' and ')} of ${file}.`,
        remedy: 'Remove those conditions from the mesh, and keep their nodes',
        ...reader.document.place(reader.at),
        edits: [],
        mesh: file,
      },
    ];
  });
}
