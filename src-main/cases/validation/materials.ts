// The form of a materials file, and its names. What its values mean is for the physics checks.
import type { InspectedCase } from '../inspect-case';
import type { Problem } from '../schema';
import { readerOf } from './analyses';
import { checkIgnoredKeys, checkType, checkTypes, requireKey } from './keys';
import { checkName, checkNamesIn, explainUnknown, shortName, variableType } from './names';
import type { Scope } from './scope';
import { Spot } from './spot';

const ENTRY = { model_part_name: '', properties_id: 0, Material: {}, sub_properties: [] };
const MATERIAL_KEYS = ['constitutive_law', 'Variables', 'Tables', 'accessors'];
const EXAMPLES: Record<string, unknown> = {
  double: 0,
  int: 0,
  array_1d_3: [],
  vector: [],
  matrix: [],
};
// The thermal solver copies these to the nodes, and refuses a number without a decimal point.
const NODAL_THERMAL = /^(DENSITY|CONDUCTIVITY|SPECIFIC_HEAT|HEAT_FLUX)$/;

function checkEntry(entry: Spot): Problem[] {
  const material = entry.child('Material');
  const hasList = entry.object.model_part_name_list !== undefined;
  return [
    ...checkType(entry, {}),
    ...checkIgnoredKeys(entry, [...Object.keys(ENTRY), 'model_part_name_list'], ['name']),
    ...checkTypes(entry, ENTRY),
    ...(hasList ? [] : requireKey(entry, 'model_part_name')),
    ...requireKey(entry, 'properties_id'),
    ...checkIgnoredKeys(material, MATERIAL_KEYS, ['name']),
    // GiD writes null for no tables.
    ...checkTypes(material, { constitutive_law: {}, Variables: {} }),
    ...requireKey(material.child('constitutive_law'), 'name'),
  ];
}

function checkRepeatedParts(entries: Spot[]): Problem[] {
  const names = entries.flatMap((entry) => entry.child('model_part_name').names);
  return names
    .filter(({ name }, index) => names.findIndex((other) => other.name === name) < index)
    .map(({ spot, name }) => {
      const message = `${name} is given a material twice, which Kratos refuses.`;
      return spot.problem('error', 'RepeatedMaterial', message, 'Remove one of the two entries.');
    });
}

function checkWholeNumbers(entry: Spot): Problem[] {
  return entry.child('Material', 'Variables').members.flatMap((variable) => {
    const written = variable.document.textAt(variable.at) ?? '';
    if (!NODAL_THERMAL.test(shortName(variable.key)) || !/^-?\d+$/.test(written)) return [];
    const edits = [variable.removal(), variable.setTo(variable.value)].flatMap(
      (fix) => fix.edits ?? [],
    );
    const message = `The thermal solver refuses ${variable.key} as the whole number ${written}.`;
    const title = `Write ${written}.0`;
    return variable.problem('error', 'WrongType', message, `${title}.`, { title, edits });
  });
}

export function checkMaterialLayout(inspected: InspectedCase): Problem[] {
  return inspected.materials.flatMap((document) => {
    const root = new Spot(document);
    const entries = root.child('properties').items;
    const reader = readerOf(inspected, document.file);
    const isThermal = reader?.application === 'ConvectionDiffusionApplication';
    // Other applications keep other things in their materials files.
    if (!reader && entries.length === 0) return [];
    return [
      ...checkIgnoredKeys(root, ['properties']),
      ...requireKey(root, 'properties'),
      ...checkType(root.child('properties'), []),
      ...entries.flatMap(checkEntry),
      ...checkRepeatedParts(entries),
      ...(isThermal ? entries.flatMap(checkWholeNumbers) : []),
    ];
  });
}

async function checkVariable(scope: Scope, variable: Spot): Promise<Problem[]> {
  const unknown = await explainUnknown(scope, 'variables', variable.key);
  if (!unknown) {
    const type = (await variableType(scope, variable.key)) ?? '';
    return Object.hasOwn(EXAMPLES, type) ? checkType(variable, EXAMPLES[type]) : [];
  }
  const { type, message, hint, nearest, install } = unknown;
  const canRename = nearest !== undefined && !Object.hasOwn(variable.parent.object, nearest);
  return [
    variable.problem(
      'error',
      type,
      message,
      hint,
      canRename ? variable.renameTo(nearest) : install,
    ),
  ];
}

export async function checkMaterialNames(scope: Scope): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const document of scope.inspected.materials) {
    const materials = new Spot(document).descendants.filter(({ key }) => key === 'Material');
    for (const material of materials) {
      problems.push(
        ...(await checkName(scope, 'laws', material.child('constitutive_law', 'name'))),
      );
      for (const variable of material.child('Variables').members) {
        problems.push(...(await checkVariable(scope, variable)));
      }
      problems.push(...(await checkNamesIn(scope, material.child('Tables'))));
    }
  }
  return problems;
}
