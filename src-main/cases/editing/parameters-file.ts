// Reading and editing one parameter file, or one stage of it.
import path from 'node:path';
import { z } from 'zod';
import { pathArgument } from '../../platform/arguments';
import type { Actor } from '../../platform/command';
import type { JsonObject, JsonPath } from '../../platform/json';
import type { Cases } from '../cases';
import { JsonDocument } from '../json-document';
import { chooseStage } from '../loaded-case';

export const fileArgument = {
  parameters_file: pathArgument.optional().describe("By default the open case's"),
};

export const stageArguments = {
  ...fileArgument,
  stage: z.string().nullish().describe('For a multi-stage case; pointers then start inside it'),
};

export const objectSchema = z.record(z.string(), z.unknown());

interface Target {
  parameters_file?: string;
  stage?: string | null;
}

export interface Stage {
  document: JsonDocument;
  at: JsonPath;
  settings: JsonObject;
}

export function locateParameters(
  cases: Cases,
  target: Target,
  actor: Actor,
  purpose: 'read' | 'write',
) {
  const { parameters_file } = target;
  const case_dir = parameters_file && path.dirname(parameters_file);
  return cases.locate({ case_dir, parameters_file }, actor, purpose);
}

async function fileOf(cases: Cases, target: Target, actor: Actor, purpose: 'read' | 'write') {
  const { case_dir, parameters_file } = await locateParameters(cases, target, actor, purpose);
  return path.join(case_dir, parameters_file);
}

export async function readParameters(cases: Cases, target: Target, actor: Actor) {
  const file = await fileOf(cases, target, actor, 'read');
  return new JsonDocument(file, (await cases.services.files.readText(actor, file)).text);
}

export function stageOf(document: JsonDocument, name?: string | null): Stage {
  return { document, ...chooseStage(document.value, name) };
}

/** One undoable write. `edit` gives the new document, and what to reply. */
export async function editStage<Reply extends object>(
  cases: Cases,
  target: Target,
  actor: Actor,
  edit: (stage: Stage) => [JsonDocument, Reply] | Promise<[JsonDocument, Reply]>,
): Promise<Reply & { written_to: string }> {
  const file = await fileOf(cases, target, actor, 'write');
  const replies: Reply[] = [];
  await cases.services.files.editText(actor, file, async (text) => {
    const [edited, reply] = await edit(stageOf(new JsonDocument(file, text), target.stage));
    replies.push(reply);
    return edited.text;
  });
  return { written_to: file, ...replies[0] };
}
