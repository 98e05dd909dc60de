// One edit of a case's conditions: its parameters, its records and perhaps its mesh, undone as one.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { actorKey, type Actor } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import { SerialQueue } from '../../platform/serial-queue';
import { readTextFile } from '../../platform/text-file';
import type { CaseLocation } from '../case-folder';
import { readCaseSettings, settingsFile, settingsText, type CaseSettings } from '../case-settings';
import type { Cases } from '../cases';
import { stageOf } from '../editing/parameters-file';
import type { InspectedCase } from '../inspect-case';
import { JsonDocument } from '../json-document';
import { needlessSwitches } from '../thermal-faces';
import { AMBIENT_KEYS, AMBIENT_MODULE } from './ambient';
import { findConditions, type Found } from './find';
import type { MeshNeed } from './mesh-needs';
import { recordsIn, type ConditionRecord } from './records';

export interface Draft {
  inspected: InspectedCase;
  document: JsonDocument;
  settings: CaseSettings;
  records: ConditionRecord[];
  meshEdit?: { file: string; need: MeshNeed };
}

const edits = new SerialQueue();

export function conditionsOf(draft: Draft, stage?: string | null): Found[] {
  const own = draft.records.filter(
    (record) =>
      record.parameters_file === draft.inspected.parameters_file &&
      record.stage === (stage ?? null),
  );
  return findConditions(stageOf(draft.document, stage), own, draft.settings.units);
}

/** Takes a condition out of the draft, with its helpers. */
export function takeOut(draft: Draft, id: string, stage?: string | null): Found {
  const all = conditionsOf(draft, stage);
  const found = all.find((condition) => condition.id === id);
  if (!found) {
    const ids = all.map(({ id: known, request }) => `${known} (${request.kind})`).slice(0, 40);
    throw new WorkbenchError('NotFound', `The case has no condition ${id}.`, {
      status: 404,
      hint: `case_conditions lists them: ${ids.join(', ') || 'none'}.`,
    });
  }
  const [main] = found.processes;
  const isShared = all.some((other) => other !== found && main && other.processes[0] === main);
  if (isShared && main.module === AMBIENT_MODULE) {
    const keys = AMBIENT_KEYS[found.request.kind === 'radiation' ? 'radiation' : 'convection'];
    for (const key of Object.values(keys))
      draft.document = draft.document.without([...main.at, 'Parameters', key]);
    return found;
  }
  const remove = (processes: Found['processes']) => {
    const lastFirst = processes.toSorted((a, b) => Number(b.at.at(-1)) - Number(a.at.at(-1)));
    for (const { at } of lastFirst) draft.document = draft.document.without(at);
  };
  remove(found.processes);
  remove(needlessSwitches(draft.document, found.request.model_part));
  draft.records = draft.records.filter((record) => record !== found.record);
  return found;
}

export function editConditions<Reply>(
  cases: Cases,
  location: CaseLocation,
  actor: Actor,
  edit: (draft: Draft) => Promise<Reply>,
) {
  const { files, paths, compute } = cases.services;
  const file = path.join(location.case_dir, location.parameters_file);
  // By actor, since an edit that waits for approval must not hold up the engineer's.
  return edits.run(`${actorKey(actor)}\0${location.case_dir}`, async () => {
    const original = new JsonDocument(file, await readTextFile(file));
    const inspected = await cases.inspect(location);
    const settings = await readCaseSettings(location.case_dir);
    const draft: Draft = { inspected, document: original, settings, records: recordsIn(settings) };
    const reply = await edit(draft);

    const { document, meshEdit, records } = draft;
    const kept = settingsText({
      ...draft.settings,
      conditions: records.length > 0 ? records : undefined,
    });
    const texts = new Map([[file, document.text]]);
    if (kept !== settingsText(settings))
      texts.set(paths.resolve(settingsFile(location.case_dir)), kept);
    const changed = [...texts.keys(), ...(meshEdit ? [paths.resolve(meshEdit.file)] : [])];
    await files.writeAll(actor, changed, async (drafts) => {
      if ((await readTextFile(file)) !== original.text) {
        throw new WorkbenchError('StaleRevision', `${file} changed meanwhile.`, {
          status: 409,
          hint: 'Repeat the call.',
        });
      }
      await Promise.all([...texts.values()].map((text, index) => writeFile(drafts[index], text)));
      if (meshEdit) await compute.run('provideForCondition', { ...meshEdit, draft: drafts.at(-1) });
    });
    return { written_to: file, ...reply, changed_files: changed };
  });
}
