import path from 'node:path';
import { html } from 'hono/html';
import { z } from 'zod';
import { settingsFile } from '../../cases/case-settings';
import type { Edit } from '../../history/schema';
import { actorSchema, type Actor } from '../../platform/command';
import { findLines } from '../../platform/log-file';
import { diffTexts } from '../../platform/text-diff';
import { readTextFile } from '../../platform/text-file';
import { formatTime, remark, subheading, table, together } from '../markup';
import type { Run } from '../run';
import type { Subject } from '../subject';

const MAX_EDITS = 50;
const MAX_DIFF_LINES = 40;
const MAX_LINE_LENGTH = 300;
const LINE_KINDS: Record<string, string> = { '+': 'added', '-': 'removed' };

const liveChangeSchema = z.looseObject({ type: z.string(), step: z.number(), actor: actorSchema });

export function actorName({ kind, name }: Actor): string {
  return kind === 'agent' ? `${name} (agent)` : name;
}

function diffListing(diff: string) {
  const lines = diff.trimEnd().split('\n');
  const shown = lines.slice(0, MAX_DIFF_LINES).map((line) => {
    const text = `${line.slice(0, MAX_LINE_LENGTH)}\n`;
    return html`<span class="${LINE_KINDS[line[0]]}">${text}</span>`;
  });
  const rest = lines.length - shown.length;
  return html`<pre>${shown}${rest > 0 && `… and ${rest} more lines`}</pre>`;
}

function describeEdit({ time, actor, command, undone, files }: Edit, run: Run) {
  return files.map(({ path: file, change, diff }) => {
    const what = `${change} ${path.relative(run.caseDir, file)}`;
    return html`<p class="lead">
        ${formatTime(time)}: <strong>${actorName(actor)}</strong> ${what} with
        ${command}${undone && ', since undone'}
      </p>
      ${change === 'modified' && diffListing(diff)}`;
  });
}

/** `edits` come newest first. */
function editList(heading: string, edits: Edit[], run: Run) {
  const shown = edits.slice(0, MAX_EDITS).reverse();
  return together(
    subheading(heading),
    edits.length === 0 && remark('The history holds no edit.'),
    edits.length > shown.length && remark(`The latest ${shown.length} of ${edits.length} edits.`),
    shown.flatMap((edit) => describeEdit(edit, run)),
  );
}

/** By whatever program: the history only knows the workbench's own edits. */
async function presentDifferences({ inputs: { record, freshness } }: Run) {
  const changed = record?.files.filter(({ name }) => freshness.changed_inputs?.includes(name));
  const parts = [];
  for (const { name, path: file, text } of changed ?? []) {
    const now = text && (await readTextFile(file).catch(() => undefined));
    const diff = text && now !== undefined ? diffTexts(text, now) : undefined;
    parts.push(
      subheading(`${name}, as run and as it is now`),
      diff ? diffListing(diff) : remark('It differs or is gone, and cannot be compared by lines.'),
    );
  }
  return parts;
}

async function liveChanges({ folder }: Run) {
  const found = await findLines(path.join(folder, 'history.jsonl'), '"actor"', MAX_EDITS).catch(
    () => '',
  );
  const rows = found
    .split('\n')
    .filter(Boolean)
    .map((line) => {
      const { type, step, actor, ...details } = liveChangeSchema.parse(JSON.parse(line));
      const brief = JSON.stringify(details).slice(0, MAX_LINE_LENGTH);
      return [String(step), actorName(actor), type, brief];
    });
  return together(
    subheading('In the live model'),
    rows.length > 0 ? table(['Step', 'By', 'Change', 'Details'], rows) : remark('No change.'),
    rows.length === MAX_EDITS && remark(`The latest ${MAX_EDITS} are listed.`),
  );
}

export async function changesSection({ run, history }: Subject) {
  const inputs = run.inputs.record?.files.map(({ path: file }) => file);
  const watched = [...(inputs ?? []), settingsFile(run.caseDir)];
  const edits = history
    .list(inputs ? undefined : run.caseDir)
    .map((edit) => ({
      ...edit,
      files: edit.files.filter(({ path: file }) => !inputs || watched.includes(file)),
    }))
    .filter(({ files }) => files.length > 0);
  const before = edits.filter(({ time }) => time <= run.createdAt);
  const after = edits.filter(({ time }) => time > run.createdAt);
  return together(
    remark('Edits made with other programs are not in the history.'),
    editList('Before the run', before, run),
    run.kind === 'session' && (await liveChanges(run)),
    editList('After the run began', after, run),
    await presentDifferences(run),
  );
}
