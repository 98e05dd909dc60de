// Finds the swept values in the frozen base, and sees to it that they reach the solver.
import path from 'node:path';
import { formatKratosValue } from '../../cases/format-json';
import { JsonDocument } from '../../cases/json-document';
import { inputFilesOf } from '../../jobs/input-record';
import { objectAt, toPointer, valueAt, type JsonPath } from '../../platform/json';
import { alternativesHint } from '../../platform/suggest';
import { readTextFile } from '../../platform/text-file';
import { invalidStudy, type Override, type Sweep } from './combinations';
import type { FrozenBase } from './frozen-base';

export const SETTINGS_NAME = 'workbench.json';

export interface Axis {
  /** Of the file, relative to the case. */
  name: string;
  document: JsonDocument;
  at: JsonPath;
}

function nameInBase(file: string, { source, external, hashes }: FrozenBase): string {
  const absolute = path.resolve(source.case_dir, file);
  const name = external[absolute] ?? path.relative(source.case_dir, absolute);
  if (Object.hasOwn(hashes, name)) return name;
  const names = Object.keys(hashes).filter((known) => known.endsWith('.json'));
  throw invalidStudy(`The case has no input ${file}.`, alternativesHint(file, names, 'JSON files'));
}

function refuseIfMissing({ name, document, at }: Axis): void {
  if (at.length === 0) {
    throw invalidStudy(`An axis names the whole of ${name}.`, 'Give the pointer of a value in it.');
  }
  const depth = at.findIndex((_, i) => valueAt(document.value, at.slice(0, i + 1)) === undefined);
  if (depth < 0) return;
  const keys = Object.keys(objectAt(document.value, ...at.slice(0, depth)));
  throw invalidStudy(
    `${name} has no value at ${toPointer(at.slice(0, depth + 1))}.`,
    keys.length > 0
      ? alternativesHint(String(at[depth]), keys, 'keys')
      : 'An axis replaces a value that exists. Lists count from 0.',
  );
}

function refuseOverlap(axes: Axis[]): void {
  const holds = (outer: Axis, inner: Axis) =>
    outer.name === inner.name && outer.at.every((key, depth) => key === inner.at[depth]);
  for (const outer of axes) {
    const inner = axes.find((other) => other !== outer && holds(outer, other));
    if (!inner) continue;
    throw invalidStudy(
      `The axes ${toPointer(outer.at)} and ${toPointer(inner.at)} of ${outer.name} overlap.`,
      'Sweep each value with one axis.',
    );
  }
}

/** Refuses an axis that nothing reads. Warns where only the user's own code could read it. */
function checkReach({ name, at }: Axis, { inspected }: FrozenBase): string[] {
  if (name === SETTINGS_NAME) {
    if (at[0] === 'conditions' && at[2] === 'request' && at.length > 3) return [];
    throw invalidStudy(
      `Kratos never reads ${toPointer(at)} of ${name}, so all variants would be alike.`,
      'Only what a condition asks for can be swept there, such as /conditions/0/request/value.',
    );
  }
  const read = [...inspected.settings, ...inspected.materials].map(({ file }) =>
    path.relative(inspected.case_dir, file),
  );
  if (read.includes(name)) return [];
  const { entry } = inspected;
  const hasOwnCode =
    inputFilesOf(inspected, null).some((file) => file.endsWith('.py')) ||
    (entry && 'module' in entry && !entry.module.startsWith('KratosMultiphysics.'));
  if (hasOwnCode) return [`Sweeping ${name} has an effect only if the case's own code reads it.`];
  throw invalidStudy(
    `The run does not read ${name}, so all variants would be alike.`,
    `It reads ${read.join(', ')}.`,
  );
}

function warnOfFractions({ name, document, at }: Axis): string[] {
  const takesReals = document.hasRealAt(at) || formatKratosValue(1, at) === '1.0';
  if (takesReals || name === SETTINGS_NAME) return [];
  return [
    `${toPointer(at)} of ${name} holds a whole number, but the samples have fractions. ` +
      'If it is a count, Kratos drops them.',
  ];
}

export async function findAxes(sweep: Sweep, base: FrozenBase) {
  const axes: Axis[] = [];
  for (const { file, pointer } of sweep.axes) {
    const name = nameInBase(file, base);
    const frozen = path.join(base.location.case_dir, name);
    const document = new JsonDocument(frozen, await readTextFile(frozen));
    axes.push({ name, document, at: document.pathOf(pointer) });
  }
  axes.forEach(refuseIfMissing);
  refuseOverlap(axes);
  const warnings = axes.flatMap((axis) => checkReach(axis, base));
  if (sweep.kind === 'latin_hypercube') warnings.push(...axes.flatMap(warnOfFractions));
  return { axes, warnings };
}

/** The texts of the swept files, by name. Kratos tells 2 from 2.0, so a real stays a real. */
export function applyOverrides(axes: Axis[], overrides: Override[]): Map<string, string> {
  const edited = new Map<string, JsonDocument>();
  for (const [index, { name, document, at }] of axes.entries()) {
    const before = edited.get(name) ?? document;
    edited.set(name, before.with(at, overrides[index].value, { keepReals: true }));
  }
  return new Map([...edited].map(([name, { text }]) => [name, text]));
}
