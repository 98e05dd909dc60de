import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { settingsFile } from '../../cases/case-settings';
import type { Cases } from '../../cases/cases';
import { textsWithValues } from '../../cases/interface/edits';
import { designValuesSchema } from '../../cases/interface/schema';
import { JsonDocument } from '../../cases/json-document';
import { meshesOf } from '../../cases/loaded-case';
import { defineCommand, type Actor } from '../../platform/command';
import type { Compute } from '../../platform/compute-process';
import { invalid, WorkbenchError } from '../../platform/errors';
import { readTextFile } from '../../platform/text-file';
import { sessionArgument } from '../calls';
import type { LiveModel } from '../model';
import type { Session } from '../session';
import { designTurn, refuseWhileOptimizing, type DesignServices } from './calls';
import type { DesignTasks } from './tasks';
import { namesOrAll } from './values';

/** The inputs to write, with the nodes' places if a shape is among them. */
async function collect(model: LiveModel, session: Session, given: string[] | undefined) {
  const { design, link } = model;
  refuseWhileOptimizing(design);
  const evaluated = model.timeline.changes.flatMap((entry) =>
    entry.operation === 'design_evaluate' ? Object.keys(entry.input.inputs) : [],
  );
  const wanted = given ?? Object.keys(design.inputs).filter((name) => evaluated.includes(name));
  if (wanted.length === 0) {
    throw invalid(
      'No input has been set in this session.',
      'Set some with session_evaluate, or name them as `inputs`.',
    );
  }
  const terms = namesOrAll(design, 'inputs', wanted).map((name) => {
    return { name, input: design.declarations.inputs[name], value: design.inputs[name] };
  });
  const hasShape = terms.some(
    ({ input, value }) => input.kind === 'x_surface' && [value].flat(2).some(Boolean),
  );
  return {
    design,
    session,
    terms,
    nodes: hasShape ? await link.request('node_positions', {}) : undefined,
  };
}

type Collected = Awaited<ReturnType<typeof collect>>;

async function unchangedMesh({ design, session }: Collected): Promise<string> {
  const { case_dir } = design.inspected;
  const [{ file }] = meshesOf(design.inspected);
  const { changed_inputs = [] } = await session.inputs.check();
  if (!changed_inputs.some((name) => path.resolve(case_dir, name) === file)) return file;
  throw new WorkbenchError('CannotWriteBack', `${file} has changed since the session began.`, {
    status: 409,
    hint: 'Nothing was written. Take that change back with history_undo, or leave the shape out of `inputs`.',
  });
}

async function write(
  collected: Collected,
  cases: Cases,
  compute: Compute<DesignTasks>,
  actor: Actor,
) {
  const { design, terms, nodes } = collected;
  const { files, paths } = cases.services;
  const { case_dir, parameters_file, parameters_files } = design.inspected;
  const location = { case_dir, parameters_file, parameters_files };
  const numbers = terms.flatMap(({ name, input, value }) =>
    input.kind === 'x_surface' ? [] : { name, input, value: Number(value) },
  );
  const edit = async () => textsWithValues(await cases.inspect(location), numbers);
  const documents = Object.keys(await edit());
  const shapeFiles = nodes ? [await unchangedMesh(collected), settingsFile(case_dir)] : [];
  const targets = [...documents, ...shapeFiles].map((file) => paths.resolve(file));
  const warnings: string[] = [];
  // Only the named values change, so what others wrote meanwhile is not lost.
  for (const file of targets) await files.markRead(actor, file);

  await files.writeAll(actor, targets, async (drafts) => {
    const texts = await edit();
    await Promise.all(documents.map((file, index) => writeFile(drafts[index], texts[file])));
    if (!nodes) return;
    const [source, settings] = shapeFiles;
    const probes = Object.entries(design.declarations.outputs).flatMap(([name, output]) =>
      output.kind === 'point' ? { name, point: output.point } : [],
    );
    const moved = await compute.run('moveNodes', {
      source,
      draft: drafts[documents.length],
      ids: nodes.ids.values,
      positions: nodes.positions.values,
      points: probes.map(({ point }) => point),
    });
    let document = new JsonDocument(settings, await readTextFile(settings));
    probes.forEach(({ name, point }, index) => {
      if (!moved[index])
        warnings.push(`The point of "${name}" is at no node, so it stays where it was.`);
      else if (!isDeepStrictEqual(moved[index], point))
        document = document.with(['interface', 'outputs', name, 'point'], moved[index]);
    });
    await writeFile(drafts[documents.length + 1], document.text);
  });
  const { problems } = await cases.inspect(location);
  const errors = problems.filter(({ severity }) => severity === 'error');
  return {
    written_to: targets,
    warnings: [...new Set(warnings), ...errors.map(({ message, hint }) => `${message} ${hint}`)],
  };
}

export function writeBackCommand(
  services: DesignServices,
  cases: Cases,
  compute: Compute<DesignTasks>,
) {
  return defineCommand({
    name: 'session_write_back',
    description:
      "Write a session's present inputs into its case's files, as one edit that history_undo " +
      "takes back. An x_surface moves the mesh file's nodes.",
    toolset: 'design',
    effect: 'write',
    approval: 'diff',
    input: z.object({
      ...sessionArgument,
      inputs: z.array(z.string()).min(1).optional().describe('By default those that were set'),
    }),
    output: z.object({
      session_id: z.string(),
      inputs: designValuesSchema,
      written_to: z.array(z.string()),
      warnings: z.array(z.string()),
    }),
    hasArrays: true,
    async handler(input, context) {
      // The engineer's review may take long, so the files are written outside the turn.
      const collected = await designTurn(
        services,
        'write_back',
        input,
        context,
        (_, model, session) => collect(model, session, input.inputs),
      );
      const { session_id, terms, design } = collected;
      const { written_to, warnings } = await write(collected, cases, compute, context.actor);
      const { optimization } = design;
      if (optimization?.isCurrent && !optimization.status.converged) {
        warnings.push(`These inputs are not an optimum. ${optimization.status.reason}`);
      }
      const inputs = Object.fromEntries(terms.map(({ name, value }) => [name, value]));
      return { session_id, inputs, written_to, warnings };
    },
  });
}
