import type { Catalog } from '../../kratos/catalog/catalog';
import { keysToGive, usableDefaults } from '../../kratos/catalog/process-settings';
import type { ProcessDefaults } from '../../kratos/catalog/types';
import { isObject, objectsIn, stringAt } from '../../platform/json';
import {
  implication,
  objectOf,
  offering,
  schemaOfDefaults,
  withBranches,
  type Schema,
} from './keys';
import type { Scope } from './scope';

async function usedProcesses(catalog: Catalog, scope: Scope): Promise<ProcessDefaults[]> {
  const found = [...objectsIn(scope.settings)].flatMap(([block]) => {
    const [module, parent] = ['python_module', 'kratos_module'].map((key) => stringAt(block, key));
    return module && parent ? [catalog.processDefaults(module, parent)] : [];
  });
  return (await Promise.all(found)).filter((process) => process !== undefined);
}

function branch(process: ProcessDefaults): Schema {
  const packages = [
    process.kratos_module,
    ...(process.application === 'Core' ? [] : [process.application]),
  ];
  const condition = {
    required: ['python_module', 'kratos_module'],
    properties: { python_module: { const: process.module }, kratos_module: { enum: packages } },
  };
  const Parameters = schemaOfDefaults(process, { strict: true, typed: false });
  return implication(condition, { properties: { Parameters } });
}

/** Tab stops stand where the engineer must choose. */
function snippet(process: ProcessDefaults) {
  const stops = keysToGive(process).map((key, index) => {
    const usual = process.settings[key];
    const stop = index + 1;
    // A leading ^ inserts the text without quotes.
    if (Array.isArray(usual)) return [key, `^[\${${stop}:0.0, 0.0, 0.0}]`];
    return [key, typeof usual === 'number' || isObject(usual) ? `^\${${stop}:0.0}` : `$${stop}`];
  });
  return {
    label: process.module,
    description: process.help,
    body: {
      python_module: process.module,
      kratos_module: process.kratos_module,
      Parameters: { ...Object.fromEntries(stops), ...usableDefaults(process) },
    },
  };
}

export async function processSchema(catalog: Catalog, scope: Scope): Promise<Schema> {
  const applications = ['Core', ...scope.applications];
  const lists = await Promise.all([
    usedProcesses(catalog, scope),
    ...(scope.full ? applications.map((name) => catalog.processDefaultsOf(name)) : []),
  ]);
  const byName = new Map(
    lists.flat().map((found) => [`${found.kratos_module}.${found.module}`, found]),
  );
  const processes = [...byName.values()];
  const block = objectOf({
    python_module: offering(processes.map(({ module, help }) => [module, help])),
    kratos_module: { examples: [...new Set(processes.map((found) => found.kratos_module))] },
    process_name: { type: 'string' },
    Parameters: { type: 'object' },
  });
  const snippets = scope.full && { defaultSnippets: processes.map(snippet) };
  return withBranches({ ...block, ...snippets }, processes.map(branch));
}
