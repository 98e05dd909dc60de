import { randomUUID } from 'node:crypto';
import { rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import type { Cases } from '../cases/cases';
import type { History } from '../history/history';
import type { Jobs } from '../jobs/jobs';
import { freshnessSchema } from '../jobs/schema';
import type { Pictures } from '../pictures/pictures';
import { pathArgument } from '../platform/arguments';
import {
  defineCommand,
  SYSTEM_ACTOR,
  type Command,
  type CommandContext,
} from '../platform/command';
import { WorkbenchError } from '../platform/errors';
import type { Sessions } from '../sessions/sessions';
import type { SharedView } from '../view/shared-view';
import { caseAsRun, type CaseAsRun } from './case-as-run';
import { writePage } from './page';
import { runOfJob, runOfSession, type Run } from './run';
import type { Subject } from './subject';
import { toolCaller } from './tools';

interface ReportServices {
  cases: Cases;
  jobs: Jobs;
  sessions: Sessions;
  view: SharedView;
  history: History;
  pictures: Pictures;
  /** The commands whose replies a report shows. */
  tools: readonly Command[];
}

interface RunChoice {
  job_id?: string | null;
  session_id?: string | null;
}

async function findRun(named: RunChoice, services: ReportServices, context: CommandContext) {
  const { jobs, sessions, view, cases } = services;
  const isNamed = named.job_id || named.session_id;
  const { job_id, session_id }: RunChoice = isNamed ? named : (view.state ?? {});
  if (job_id && !session_id) return runOfJob(jobs.get(job_id));
  if (session_id && !job_id) {
    const session = sessions.find(session_id, context.actor, 'read');
    return runOfSession(session, (await cases.services.kratos.require(context)).facts.version);
  }
  const message = isNamed ? 'A report is of one run.' : 'No run is named, and none is shown.';
  throw new WorkbenchError('InvalidArguments', message, {
    hint: 'Give either job_id or session_id. job_list and session_list have them.',
  });
}

function subjectOf(run: Run, services: ReportServices, context: CommandContext): Subject {
  const { cases, history, pictures, tools } = services;
  let inputs: Promise<CaseAsRun> | undefined;
  return {
    run,
    asRun: () => (inputs ??= caseAsRun(run, cases)),
    // The caller has not seen the files that these read, and must not count as having done so.
    call: toolCaller(tools, { ...context, actor: SYSTEM_ACTOR }),
    draw: (request) => pictures.png(request, context.signal),
    cases,
    history,
    warnings: new Set(run.warnings),
    missing: [],
  };
}

/** Among the run's own files, where it is no edit of the case for an undo to meet. */
async function keepWithRun({ folder }: Run, page: string): Promise<string> {
  const [draft, file] = [`.${randomUUID()}.tmp`, 'report.html'].map((name) =>
    path.join(folder, name),
  );
  await writeFile(draft, page);
  await rename(draft, file);
  return file;
}

export function reportCommand(services: ReportServices) {
  const { files } = services.cases.services;
  return defineCommand({
    name: 'report_create',
    description:
      'Write one self-contained, printable HTML report of a job or live session: verdict, inputs, mesh quality, convergence, balance, modes, extremes, figures, hashes and who changed what. By default of the run that is shown.',
    toolset: 'results',
    effect: 'write',
    approval: 'diff',
    input: z.object({
      job_id: z.string().min(1).nullish(),
      session_id: z.string().min(1).nullish(),
      output_file: pathArgument
        .regex(/\.html?$/i, 'must end in .html')
        .nullish()
        .describe("By default report.html in the run's own folder, replaced each time"),
      title: z.string().max(200).nullish(),
      notes: z.string().max(20_000).nullish().describe('Plain text, shown after the verdict'),
      overwrite: z.boolean().default(false).describe('Replace output_file if it exists'),
    }),
    output: freshnessSchema.extend({
      output_file: z.string(),
      bytes: z.number(),
      verdict: z.string(),
      warnings: z.array(z.string()),
      missing: z
        .array(z.object({ section: z.string(), reason: z.string() }))
        .describe('What could not be made'),
    }),
    paths: ['output_file'],
    async handler({ output_file, overwrite, title, notes, ...named }, context) {
      const run = await findRun(named, services, context);
      if (output_file) await files.claimOutput(context.actor, output_file, overwrite);
      const subject = subjectOf(run, services, context);
      const page = await writePage(subject, { title, notes }, context);
      if (output_file) await files.writeText(context.actor, output_file, page);
      return {
        output_file: output_file ?? (await keepWithRun(run, page)),
        bytes: Buffer.byteLength(page),
        verdict: `${run.verdict.title} ${run.verdict.text}`,
        ...run.inputs.freshness,
        warnings: [...subject.warnings],
        missing: subject.missing,
      };
    },
  });
}
