// A total force reaches Kratos as a traction, which a new total, thickness or mesh outdates.
import { isDeepStrictEqual } from 'node:util';
import type { CaseLocation } from '../../cases/case-folder';
import { readCaseSettings } from '../../cases/case-settings';
import type { Cases } from '../../cases/cases';
import { addCondition } from '../../cases/conditions/add';
import { conditionsByStage, consultPart, isStale } from '../../cases/conditions/stale';
import { SYSTEM_ACTOR } from '../../platform/command';
import { valueAt } from '../../platform/json';
import { invalidStudy } from './combinations';

async function conditionsIn(location: CaseLocation, cases: Cases) {
  const inspected = await cases.inspect(location);
  const { stages } = await conditionsByStage(inspected);
  return stages.flatMap(({ name, stage, found }) =>
    found.map((condition) => ({ inspected, name, stage, condition })),
  );
}

async function staleRecords(location: CaseLocation, cases: Cases): Promise<unknown[]> {
  const records = [];
  for (const { inspected, stage, condition } of await conditionsIn(location, cases)) {
    if (!condition.record?.basis.length) continue;
    const part = await consultPart(inspected, stage, condition, cases.services);
    if (isStale(condition, part?.facts)) records.push(condition.record);
  }
  return records;
}

/** In a variant's own copy of the case. `swept` counts through the conditions of workbench.json. */
export async function reworkLoads(location: CaseLocation, swept: number[], drafting: Cases) {
  const settings = await readCaseSettings(location.case_dir);
  const due = [
    ...swept.map((index) => valueAt(settings, ['conditions', index])),
    ...(await staleRecords(location, drafting)),
  ];
  for (const [index, record] of due.entries()) {
    const isThis = (other: unknown) => isDeepStrictEqual(other, record);
    if (due.findIndex(isThis) < index) continue;
    // Looked up anew, since each replacement shifts the ids of the others.
    const all = await conditionsIn(location, drafting);
    const found = all.find(({ condition }) => isThis(condition.record));
    if (!found) {
      throw invalidStudy(
        `Condition ${swept[index]} of workbench.json is not valid, or no longer matches the case's processes.`,
        'Sweep either a total in workbench.json or the process made from it, not both. ' +
          'case_conditions shows the conditions.',
      );
    }
    const { request, id } = found.condition;
    const replacement = { ...request, stage: found.name, replace: id };
    await addCondition(drafting, location, replacement, SYSTEM_ACTOR);
  }
}
