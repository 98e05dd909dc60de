import { existsSync } from 'node:fs';
import path from 'node:path';
import { findProcess } from '../../kratos/catalog/find-process';
import { keysToGive, usableDefaults } from '../../kratos/catalog/process-settings';
import type { ProcessDefaults } from '../../kratos/catalog/types';
import type { Actor } from '../../platform/command';
import type { JsonObject } from '../../platform/json';
import { alternativesHint } from '../../platform/suggest';
import type { Cases } from '../cases';
import { locateParameters } from './parameters-file';

interface ProcessRequest {
  parameters_file?: string;
  python_module: string;
  kratos_module?: string | null;
  parameters?: JsonObject | null;
  merge_defaults: boolean;
}

function warningsAbout(given: JsonObject, process: ProcessDefaults): string[] {
  const { module, settings, accepted, complete } = process;
  const valid = Object.keys(settings);
  const unknown = Object.keys(given).filter(
    (key) => complete.includes('') && !valid.includes(key) && !accepted.includes(`/${key}`),
  );
  const missing = keysToGive(process).filter((key) => !(key in given));
  return [
    ...unknown.map(
      (key) => `${module} will refuse "${key}". ${alternativesHint(key, valid, 'parameters')}`,
    ),
    ...missing.map(
      (key) =>
        `"${key}" is not given, and its default, ${JSON.stringify(settings[key])}, is only an example.`,
    ),
  ];
}

/** The block's module names and Parameters. A module in the case's folder is taken as it is. */
export async function describeProcess(cases: Cases, request: ProcessRequest, actor: Actor) {
  const { python_module, kratos_module, merge_defaults } = request;
  const given = request.parameters ?? {};
  const { case_dir } = await locateParameters(cases, request, actor, 'write');
  const ownFile = `${path.join(case_dir, ...python_module.split('.'))}.py`;
  if (!kratos_module && existsSync(ownFile)) {
    const warning = `${python_module} is the case's own module, so its parameters were not checked.`;
    return { names: { python_module }, parameters: given, warnings: [warning] };
  }

  const { kratos } = cases.services;
  await kratos.require();
  const process = await findProcess(kratos.catalog, python_module, kratos_module);
  // Kratos refuses an old name beside the default of its new one.
  const usesOldName = Object.keys(given).some((key) => process.accepted.includes(`/${key}`));
  const defaults = merge_defaults && !usesOldName ? usableDefaults(process) : {};
  return {
    names: { python_module: process.module, kratos_module: process.kratos_module },
    // The given keys come first, and win.
    parameters: { ...given, ...defaults, ...given },
    warnings: warningsAbout(given, process),
  };
}
