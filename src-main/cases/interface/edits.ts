// An input's value, as changes to the JSON that holds it.

import { WorkbenchError } from '../../platform/errors';
import type { JsonObject } from '../../platform/json';
import type { Drafts, LoadedCase } from '../loaded-case';
import type { InputDeclaration } from './declarations';
import { placesOf, type InputPlace } from './places';
import { JsonDocument } from '../json-document';

type ScalarInput = Exclude<InputDeclaration, { kind: 'x_surface' }>;

function unwritable(name: string, reason: string): WorkbenchError {
  return new WorkbenchError('CannotWriteBack', `"${name}" cannot be written back: ${reason}.`, {
    hint: 'Nothing was written. Leave it out of `inputs`, and edit the case by hand.',
  });
}

function isNumbers(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((part) => typeof part === 'number');
}

function changesFor(
  name: string,
  input: ScalarInput,
  place: InputPlace,
  value: number,
): JsonObject {
  const { holder, key } = place;
  const stored = holder[key];
  const axis = input.kind === 'condition' && input.component ? 'xyz'.indexOf(input.component) : -1;
  if (input.kind === 'alpha_deg' && holder.angle_of_attack_units !== 'degrees') {
    return { [key]: (value * Math.PI) / 180 };
  }
  if (typeof stored === 'number' && (axis < 0 || key !== 'modulus')) return { [key]: value };
  if (typeof stored === 'number' && isNumbers(holder.direction)) {
    const length = Math.hypot(...holder.direction);
    const vector = holder.direction.map((part) => (stored * part) / length).with(axis, value);
    const modulus = Math.hypot(...vector);
    if (modulus === 0) return { modulus };
    return { modulus, direction: vector.map((part) => part / modulus) };
  }
  if (Array.isArray(stored) && axis >= 0 && typeof stored[axis] === 'number') {
    return { [key]: stored.with(axis, value) };
  }
  const parts = Array.isArray(stored) && stored.map((part: unknown) => part ?? 0);
  const length = isNumbers(parts) && axis < 0 ? Math.hypot(...parts) : 0;
  if (!Array.isArray(stored) || length === 0) {
    throw unwritable(
      name,
      `the case has ${JSON.stringify(stored)} there, which a number would not replace faithfully`,
    );
  }
  return { [key]: stored.map((part: number | null) => part && (part * value) / length) };
}

/** The texts of the files once they hold these values. Comments and layout stay. */
export function textsWithValues(
  loaded: LoadedCase,
  values: { name: string; input: ScalarInput; value: number }[],
): Drafts {
  const texts: Drafts = {};
  const edited = (document: JsonDocument) =>
    document.file in texts ? new JsonDocument(document.file, texts[document.file]) : document;
  for (const { name, input, value } of values) {
    // Two inputs may be components of one vector.
    const settings = loaded.settings.map(edited);
    const places = placesOf(input, {
      ...loaded,
      settings,
      materials: loaded.materials.map(edited),
    });
    if (places.length > 1) throw unwritable(name, `the case sets it in ${places.length} places`);
    let { document } = places[0];
    for (const [key, changed] of Object.entries(changesFor(name, input, places[0], value))) {
      document = document.with([...places[0].at, key], changed, { keepReals: true });
    }
    texts[document.file] = document.text;
  }
  return texts;
}
