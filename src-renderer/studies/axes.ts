import { joinPath } from '../client/paths';
import type { CaseDescription } from '../client/types';
import { unitOf } from '../viewer/units';

/** A value in one of a case's JSON files. */
export interface Place {
  file: string;
  pointer: string;
}

/** The last key of a pointer, with any indices after it: `direction[1]`. */
export function keyOf(pointer: string): string {
  const keys = pointer.split('/').map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  const last = keys.findLastIndex((key) => !/^\d+$/.test(key));
  const indices = keys.slice(last + 1).map((index) => `[${index}]`);
  return keys[last] + indices.join('');
}

export function axisName({ name, pointer }: Place & { name?: string }): string {
  return name ?? keyOf(pointer);
}

/** The Kratos variable that the value is one of, where that is certain. */
export function variableAt({ file, pointer }: Place, description: CaseDescription): string | null {
  const key = keyOf(pointer).replace(/\[.*/, '');
  if (/^[A-Z][A-Z\d_]+$/.test(key)) return key;
  if (key !== 'modulus' && key !== 'value') return null;
  const path = joinPath(description.case_dir, file);
  const process = description.processes.find(
    (each) => each.file === path && pointer.startsWith(`${each.pointer}/`),
  );
  return process?.python_module.startsWith('assign_') ? process.variable : null;
}

/** Also of a component, such as DISPLACEMENT_Y. */
export function withoutComponent(variable: string): string {
  return variable.replace(/_[XYZ]{1,2}$/, '');
}

export function axisUnit(place: Place, description: CaseDescription): string {
  return unitOf(withoutComponent(variableAt(place, description) ?? ''), description);
}
