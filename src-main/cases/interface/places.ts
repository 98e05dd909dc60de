// Where in a case's files the value of an input stands.

import { WorkbenchError } from '../../platform/errors';
import { objectsIn, type JsonObject, type JsonPath } from '../../platform/json';
import { alternativesHint } from '../../platform/suggest';
import { AMBIENT_MODULE } from '../conditions/ambient';
import type { JsonDocument } from '../json-document';
import type { LoadedCase } from '../loaded-case';
import { materialEntries } from '../materials/entries';
import { processesIn } from '../references';
import type { InputDeclaration } from './declarations';

export interface InputPlace {
  document: JsonDocument;
  /** Of the object that holds the value. */
  at: JsonPath;
  holder: JsonObject;
  key: string;
}

type Of<Kind> = Extract<InputDeclaration, { kind: Kind }>;

const AMBIENT_VARIABLES = ['AMBIENT_TEMPERATURE', 'CONVECTION_COEFFICIENT', 'EMISSIVITY'];
const FREE_STREAM_KEYS = { alpha_deg: 'angle_of_attack', mach: 'mach_infinity' };

export function faultyDeclaration(message: string, hint: string): WorkbenchError {
  return new WorkbenchError('InvalidDeclaration', message, { hint });
}

function materialPlaces({ variable, model_part }: Of<'material'>, loaded: LoadedCase) {
  const all = loaded.materials.flatMap((document) =>
    materialEntries(document).map((entry) => ({ ...entry, document })),
  );
  const named = all.filter(({ part }) => part === (model_part ?? part));
  if (named.length === 0) {
    const parts = all.map(({ part }) => part);
    throw faultyDeclaration(
      `No material is given to ${model_part ?? 'any part'}.`,
      alternativesHint(model_part ?? '', parts, 'parts with a material'),
    );
  }
  const having = named.filter(({ variables }) => Object.hasOwn(variables, variable));
  if (having.length === 0) {
    const names = new Set(named.flatMap(({ variables }) => Object.keys(variables)));
    throw faultyDeclaration(
      `The material has no ${variable}.`,
      alternativesHint(variable, [...names], 'variables'),
    );
  }
  if (!model_part && having.length > 1) {
    const parts = having.map(({ part }) => part).join(', ');
    throw faultyDeclaration(`Several materials have ${variable}.`, `Give model_part: ${parts}.`);
  }
  return having.map(({ document, index, variables }) => {
    const at = ['properties', index, 'Material', 'Variables'];
    return { document, at, holder: variables, key: variable };
  });
}

function conditionValues({ settings }: LoadedCase) {
  return settings.flatMap((document) =>
    processesIn(document).flatMap(({ at, module, parameters: holder }) => {
      const place = { document, at: [...at, 'Parameters'], holder, part: holder.model_part_name };
      const values =
        module === AMBIENT_MODULE
          ? AMBIENT_VARIABLES.map((variable) => ({ variable, key: variable.toLowerCase() }))
          : [{ variable: holder.variable_name, key: 'modulus' in holder ? 'modulus' : 'value' }];
      return values
        .filter(({ variable, key }) => variable && key in holder)
        .map((value) => ({ ...place, ...value }));
    }),
  );
}

function conditionPlaces({ variable, model_part }: Of<'condition'>, loaded: LoadedCase) {
  const all = conditionValues(loaded);
  const found = all.filter((one) => one.variable === variable && one.part === model_part);
  if (found.length > 0) return found;
  const wanted = `${variable} on ${model_part}`;
  const names = all.map((one) => `${one.variable} on ${one.part}`);
  throw faultyDeclaration(
    `The case sets no ${wanted}.`,
    alternativesHint(wanted, names, 'conditions'),
  );
}

function freeStreamPlaces(kind: 'alpha_deg' | 'mach', { settings }: LoadedCase) {
  const key = FREE_STREAM_KEYS[kind];
  const found = settings.flatMap((document) =>
    [...objectsIn(document.value)]
      .filter(([holder]) => key in holder)
      .map(([holder, at]) => ({ document, at, holder, key })),
  );
  if (found.length > 0) return found;
  throw faultyDeclaration(`The case sets no ${key}.`, `${kind} is for potential flow.`);
}

/** At least one, or an error that says what the case has instead. */
export function placesOf(
  input: Exclude<InputDeclaration, { kind: 'x_surface' }>,
  loaded: LoadedCase,
): InputPlace[] {
  if (input.kind === 'material') return materialPlaces(input, loaded);
  if (input.kind === 'condition') return conditionPlaces(input, loaded);
  return freeStreamPlaces(input.kind, loaded);
}
