import path from 'node:path';
import type { Actor } from '../platform/command';
import { WorkbenchError } from '../platform/errors';
import { isObject, stringAt, valueAt, type JsonObject } from '../platform/json';
import { conditionProcess, type Condition } from './boundary-conditions';
import type { CaseLocation } from './case-folder';
import type { Cases } from './cases';
import { ignoredLoad } from './checks';
import { JsonDocument } from './json-document';
import { checkLoadIntervals, refuseOutOfPlane, unloadingOf, warnOfOpenEnd } from './load-intervals';
import { chooseStage } from './loaded-case';
import { confineFluxes } from './thermal-faces';

/** Appends a condition's process to a parameter file, and keeps the rest of its text. */
export async function addCondition(
  cases: Cases,
  location: CaseLocation,
  condition: Condition & { stage?: string },
  actor: Actor,
) {
  const { list, block } = conditionProcess(condition);
  const { parts, materials } = await cases.inspect(location);
  const part = condition.model_part;
  const hint = parts.explainIfMissing(part);
  if (hint) throw new WorkbenchError('UnknownPart', `The mesh has no part ${part}.`, { hint });

  const file = path.join(location.case_dir, location.parameters_file);
  const warnings = warnOfOpenEnd(block.Parameters);
  await cases.services.files.editText(actor, file, async (text) => {
    const document = new JsonDocument(file, text);
    const { at, settings } = chooseStage(document.value, condition.stage);
    refuseForeignRoot(settings, part);
    refuseOutOfPlane(settings, condition);
    const existing = valueAt(settings, ['processes', list]);
    const isWellFormed = isObject(settings.processes ?? {}) && Array.isArray(existing ?? []);
    if (!isObject(settings.solver_settings) || !isWellFormed) {
      throw new WorkbenchError('NotACase', `${file} has no place for processes/${list}.`, {
        hint: 'Name a parameter file, in which `processes` is an object of lists.',
      });
    }
    const listPath = [...at, 'processes', list];
    let edited = existing
      ? document.with([...listPath, -1], block)
      : document.with(listPath, [block]);
    if (condition.kind === 'surface_heat_flux') {
      const confined = confineFluxes(edited, materials);
      for (const added of confined.switches) edited = edited.with([...listPath, -1], added);
      warnings.push(...confined.warnings);
    }
    const unloading = unloadingOf(block);
    if (unloading) edited = edited.with([...listPath, 0], unloading, { insert: true });
    const replaced = checkLoadIntervals(edited).filter(({ type }) => type === 'ReplacedLoad');
    warnings.push(...replaced.slice(-3).map(({ message, hint }) => `${message} ${hint}`));
    return edited.text;
  });

  const ignored = ignoredLoad({ module: block.python_module, parameters: block.Parameters }, parts);
  if (ignored) warnings.push(`${ignored.message} ${ignored.hint}`);
  return { written_to: file, process_list: list, added: block, warnings };
}

function refuseForeignRoot(settings: JsonObject, part: string): void {
  const root = stringAt(settings, 'solver_settings', 'model_part_name');
  if (!root || part.split('.')[0] === root.split('.')[0]) return;
  throw new WorkbenchError('UnknownPart', `${part} is not in this case's model part, ${root}.`, {
    hint: `Name it with its root, as in ${root}.${part.split('.').at(-1)}.`,
  });
}
