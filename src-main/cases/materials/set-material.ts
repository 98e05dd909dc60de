import { z } from 'zod';
import { WorkbenchError } from '../../platform/errors';
import type { JsonObject } from '../../platform/json';
import type { JsonDocument } from '../json-document';
import { toCaseNumber } from '../quantities/convert';
import { dimensionOf } from '../quantities/dimensions';
import type { UnitSystem } from '../schema';
import { materialEntries, type MaterialEntry } from './entries';
import { findMaterialPreset, FLUID, STRUCTURAL, THERMAL, type MaterialPreset } from './presets';
import type { Surroundings } from './surroundings';

export const materialSchema = z.strictObject({
  model_part_name: z.string().min(1).describe('With the root'),
  properties_id: z.int().min(0).nullish(),
  preset: z.string().nullish().describe('From list_material_presets'),
  constitutive_law: z.string().min(1).nullish(),
  variables: z
    .record(z.string(), z.unknown())
    .nullish()
    .describe('As in {"YOUNG_MODULUS": "210 GPa"}. Null removes one'),
  tables: z.record(z.string(), z.unknown()).nullish(),
});

type Material = z.infer<typeof materialSchema> & { replace?: boolean };

const SECTION = /^(THICKNESS|CROSS_AREA|I22|I33|TORSIONAL_INERTIA|AREA_EFFECTIVE_[YZ])$/;
const ELASTIC_LAW = /^(LinearElastic|Beam|Truss|KirchhoffSaintVenant|HyperElastic|Timoshenko)/;

export function presetVariables({ variables }: MaterialPreset, system: UnitSystem | null) {
  const converted = Object.entries(variables).map(
    ([name, value]) => [name, toCaseNumber(value, dimensionOf(name), system ?? 'SI')] as const,
  );
  return Object.fromEntries(converted);
}

function givenVariables({ variables }: Material, { units }: Surroundings): JsonObject {
  const converted = Object.entries(variables ?? {}).map(([name, value]) => {
    const isQuantity =
      typeof value === 'string' && (dimensionOf(name) || /^\s*[-+]?\.?\d/.test(value));
    return [name, isQuantity ? units.number(value, dimensionOf(name)) : value] as const;
  });
  return Object.fromEntries(converted);
}

function lawOf(
  material: Material,
  preset: MaterialPreset | undefined,
  model: MaterialEntry | undefined,
  space: number | null,
) {
  const named = material.constitutive_law ?? preset?.constitutive_law;
  if (named || !preset || preset.application === THERMAL) return named;
  const isFluid = preset.application === FLUID;
  if (model?.law && (isFluid ? /^Newtonian/ : ELASTIC_LAW).test(model.law)) return model.law;
  if (space && isFluid) return `Newtonian${space}DLaw`;
  if (space === 3 && !Object.keys(model?.variables ?? {}).some((name) => SECTION.test(name)))
    return 'LinearElastic3DLaw';
  throw new WorkbenchError(
    'ValidationError',
    `The preset ${material.preset} has no law, and the case suggests none.`,
    {
      hint: 'Give constitutive_law, such as LinearElastic3DLaw or LinearElasticPlaneStress2DLaw.',
    },
  );
}

/** Kratos applies the entries in order, so a part must follow any larger one that it may lie in. */
function isLarger(one: string, other: string, { elementCounts }: Surroundings): boolean {
  if (other.startsWith(`${one}.`)) return true;
  return (elementCounts.get(one) ?? 0) > (elementCounts.get(other) ?? Infinity);
}

function refuseUnusable(
  { model_part_name: part, properties_id }: Material,
  others: MaterialEntry[],
  around: Surroundings,
) {
  const hint = around.parts?.explainIfMissing(part);
  if (hint) throw new WorkbenchError('UnknownPart', `The mesh has no part ${part}.`, { hint });
  const twin = others.find(
    ({ id, part: of }) => id === (properties_id ?? NaN) && of.split('.')[0] === part.split('.')[0],
  );
  if (!twin) return;
  throw new WorkbenchError(
    'ValidationError',
    `${twin.part} has properties_id ${twin.id} already, and would get these values too.`,
    {
      hint: 'Leave properties_id out, or give another.',
    },
  );
}

export function setMaterial(document: JsonDocument, material: Material, around: Surroundings) {
  const part = material.model_part_name;
  const entries = materialEntries(document);
  const old = entries.findLast((entry) => entry.part === part);
  const others = entries.filter((entry) => entry !== old);
  refuseUnusable(material, others, around);
  const preset = material.preset ? findMaterialPreset(material.preset) : undefined;
  const larger = others.filter((entry) => isLarger(entry.part, part, around));
  const wholes = larger.filter(
    (entry) =>
      part.startsWith(`${entry.part}.`) ||
      around.elementCounts.get(entry.part) === around.elementCounts.get(part.split('.')[0]),
  );
  const enclosing = wholes.at(-1);
  const kept = material.replace ? undefined : old;
  const own = {
    // Concrete must not keep the yield stress of the steel that it replaces.
    ...(preset?.application === STRUCTURAL && { YIELD_STRESS: null }),
    ...(preset && presetVariables(preset, around.units.system)),
    ...givenVariables(material, around),
  };
  // Without its section, a plane part would silently get a thickness of 1.
  const inherited = Object.entries(old ? {} : (enclosing?.variables ?? {})).filter(
    ([name]) => SECTION.test(name) && !(name in own),
  );
  const all = Object.entries({ ...kept?.variables, ...own, ...Object.fromEntries(inherited) });
  const law =
    lawOf(material, preset, old ?? enclosing, around.space) ?? (old ? kept?.law : enclosing?.law);
  const usedIds =
    entries.length > 0 ? [...entries.map(({ id }) => id ?? 0), ...around.meshIds] : [];
  const entry = {
    ...kept?.entry,
    model_part_name: part,
    properties_id: material.properties_id ?? old?.id ?? Math.max(0, ...usedIds) + 1,
    Material: {
      ...(kept?.entry.Material as JsonObject | undefined),
      ...(law && law !== kept?.law && { constitutive_law: { name: law } }),
      Variables: Object.fromEntries(all.filter(([, value]) => value !== null)),
      Tables: { ...kept?.tables, ...material.tables },
    },
  };

  const after = (larger.at(-1)?.index ?? -1) + 1;
  const smaller = others.find(
    (other) => other.index >= after && isLarger(part, other.part, around),
  );
  let edited = old
    ? document.with(['properties', old.index], entry)
    : document.with(['properties', smaller?.index ?? -1], entry, { insert: true });
  if (old && wholes.some(({ index }) => index > old.index))
    edited = edited.moved(['properties', old.index], ['properties', -1]);

  const sharer = others.find(({ id }) => id === entry.properties_id);
  const warnings = [
    preset &&
      !around.units.system &&
      "The case's units are not known, so the preset is in SI. See case_set_units.",
    inherited.length > 0 &&
      `${part} takes ${inherited.map(([name]) => name).join(', ')} from ${enclosing?.part}.`,
    sharer &&
      `${sharer.part} has the same properties_id, so the two share their values in one model part.`,
    around.elementCounts.get(part) === 0 &&
      `${part} has no elements, so no element gets this material.`,
  ];
  return {
    document: edited,
    created: !old,
    entry,
    warnings: warnings.filter((one) => typeof one === 'string'),
  };
}
