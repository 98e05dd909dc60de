import { WorkbenchError } from '../../platform/errors';
import { isObject, valueAt, type JsonObject } from '../../platform/json';
import type { UnitSystem } from '../../platform/unit-systems';
import { hasUnits } from '../quantities/convert';
import { fillTemplate, resolvePlaceholders, type CaseUnits } from './placeholders';
import { lookUp, templateFile, TEMPLATES, type Template } from './registry';

const MATERIAL_VALUES = /modulus|density|conductivity|specific_heat|viscosity|yield/;

/** The template's own materials are in SI. Once the caller gives others, the system is unknown. */
function impliedUnits({ placeholders }: Template, overrides: JsonObject): UnitSystem | null {
  const differs = ([name, value]: [string, unknown]) =>
    MATERIAL_VALUES.test(name) && !hasUnits(value) && value !== placeholders[name]?.default;
  return Object.entries(overrides).some(differs) ? null : 'SI';
}

/** A template's documents. `materials` is undefined for one that needs none. */
export function renderTemplate(name: string, overrides: JsonObject, of: Partial<CaseUnits> = {}) {
  const template = lookUp(TEMPLATES, name, 'template');
  const units = of.units === undefined ? impliedUnits(template, overrides) : of.units;
  const values = resolvePlaceholders(template, overrides, { ...of, units });
  const dimension = values.domain_size === 3 ? 3 : 2;
  if (!template.mesh.element[dimension]) {
    throw new WorkbenchError('ValidationError', `${name} has no ${dimension}D form.`, {
      hint: 'list_templates gives the dimensions of each template.',
    });
  }
  const render = (file: string) => {
    const document = fillTemplate(templateFile(name, file), values);
    return isObject(document) ? document : {};
  };
  const parameters = render('ProjectParameters.json');
  const listed = render('Materials.json');
  const materials = valueAt(listed, ['properties', 0]) ? listed : undefined;
  return { template, values, units, dimension, parameters, materials } as const;
}
