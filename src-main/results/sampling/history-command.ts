import { z } from 'zod';
import { describePage, pageArguments, pageSchema } from '../../platform/arguments';
import { defineCommand } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import { alternativesHint } from '../../platform/suggest';
import { csvArgument, saveCsv, writesCsv } from '../csv';
import { indexArgument, placeOf, placeSchema, variableName } from '../place';
import type { ProbeQuery } from '../probe';
import { resolveSeries } from '../series';
import { isShown, orShown, sourceSchema } from '../source';
import { fileProber, type SamplingDependencies } from './dependencies';
import { historyOfFiles, historyOfWatch, type ProbeFile } from './history';
import { frequencySchema, historySchema, type History } from './schema';
import { resolveTimed, timedSourceSchema } from './timed-source';

const inputSchema = sourceSchema.omit({ step: true, time: true, mode: true }).extend({
  source: timedSourceSchema.optional(),
  series: z.string().nullish().describe('Of an index that has several'),
  variable: variableName.optional().describe('Needed unless watch is given'),
  watch: z.string().optional().describe("In place of variable and place: a session's watch"),
  ...placeSchema.shape,
  entity_index: indexArgument,
  from_time: z.number().optional().describe('Leaves out earlier steps, such as a start-up'),
  csv_file: csvArgument,
  ...pageArguments(10_000),
});

type Input = z.infer<typeof inputSchema>;

function refuse(message: string, hint: string): WorkbenchError {
  return new WorkbenchError('InvalidArguments', message, { hint });
}

function namedWatch(name: string, sessionId: string | undefined, deps: SamplingDependencies) {
  if (!sessionId) throw refuse('Only a session has watches.', 'Give session_id.');
  const watches = deps.sessions.watches(sessionId);
  const watch = watches.find((one) => one.name === name);
  if (watch) return historyOfWatch(watch);
  const names = watches.map((one) => one.name);
  throw new WorkbenchError('UnknownWatch', `There is no watch "${name}".`, {
    status: 404,
    hint: alternativesHint(name, names, 'watches'),
  });
}

/** From a watch on that node, unless the case's own output has more steps. */
async function ofSession(
  source: { session_id: string; model_part?: string },
  query: ProbeQuery,
  deps: SamplingDependencies,
  probeFile: ProbeFile,
): Promise<History> {
  const { session_id, model_part } = source;
  const present = await deps.sessions.present(session_id, model_part);
  const probe = await probeFile(present.file, query);
  const watch = deps.sessions.watches(session_id).find(
    ({ variable, node_id, root }) =>
      variable === query.variable &&
      node_id !== undefined &&
      node_id === probe.node_id &&
      root === present.model_part?.split('.')[0] &&
      // A watch holds only the length of a vector.
      !Array.isArray(probe.value),
  );
  const written = deps.sessions.written(session_id, model_part).length;
  if (watch && watch.rows.length >= Math.max(1, written)) return historyOfWatch(watch, probe);
  try {
    if (written > 0)
      return await historyOfFiles(await resolveSeries(source, deps), query, probeFile);
  } catch (error) {
    const isAbsent = error instanceof WorkbenchError && error.status === 404;
    if (!isAbsent) throw error;
    if (watch?.rows.length) return historyOfWatch(watch, probe);
  }
  const warning = `The session has not recorded ${query.variable} there, so this is only its present value. session_watch records one from now on.`;
  const now = await resolveTimed({ ...source, step: present.step }, undefined, deps);
  return historyOfFiles({ ...now, warnings: [...now.warnings, warning] }, query, probeFile);
}

async function readHistory(input: Input, deps: SamplingDependencies, probeFile: ProbeFile) {
  const { source, series, variable, association, interpolate } = input;
  const { file, job_id, session_id, stage, model_part } = input;
  if (source !== undefined && (file ?? job_id ?? session_id ?? stage ?? model_part) !== undefined)
    throw refuse(
      'The results are named twice.',
      'Give source alone, or file, job_id or session_id.',
    );
  const shown = source === undefined ? deps.shown() : undefined;
  const {
    step: _step,
    mode: _mode,
    ...run
  } = orShown({ file, job_id, session_id, stage, model_part }, shown);
  if (input.watch !== undefined) return namedWatch(input.watch, run.session_id, deps);
  if (variable === undefined)
    throw refuse('No variable is named.', 'Give one, such as DISPLACEMENT_Y.');
  const place = placeOf(input, 'entity_index', isShown(input, shown) ? shown : undefined);
  const query = { variable, association, interpolate, place };
  if (run.session_id && !run.file && !run.job_id && !series)
    return ofSession({ ...run, session_id: run.session_id }, query, deps, probeFile);
  const isResultFile = typeof source === 'string' && /\.vt[ku]$/i.test(source);
  const member = isResultFile ? { file: deps.paths.resolve(source) } : run;
  const steps =
    member.file && !series
      ? await resolveSeries(member, deps)
      : await resolveTimed(source ?? run, series, deps);
  return historyOfFiles(steps, query, probeFile);
}

export function historyCommand(deps: SamplingDependencies) {
  return defineCommand({
    name: 'results_time_history',
    description:
      'A variable at one place over physical time, and its dominant frequency. Of a job, a session, a result index or listed files.',
    toolset: 'results',
    effect: 'read',
    ...writesCsv,
    input: inputSchema,
    output: historySchema.extend({
      ...pageSchema.shape,
      dominant_frequency: frequencySchema,
      csv_file: z.string().optional(),
    }),
    paths: ['file', 'csv_file'],
    verbatim: ['value'],
    async handler(input, { actor, signal }) {
      const { from_time = -Infinity, offset, limit } = input;
      const history = await readHistory(input, deps, fileProber(deps, signal));
      const samples = history.samples.filter(({ time }) => time >= from_time);
      const rows = samples.map(({ value }) => [value].flat());
      const dominant_frequency = await deps.sampling.run('dominantFrequency', {
        times: samples.map(({ time }) => time),
        columns: (rows.at(0) ?? []).map((_, k) => rows.map((row) => row[k] ?? NaN)),
      });
      return {
        ...history,
        samples: samples.slice(offset, offset + limit),
        ...describePage(samples.length, offset, limit),
        dominant_frequency,
        ...(await saveCsv(deps.files, actor, input.csv_file, samples)),
      };
    },
  });
}
