import { z } from 'zod';
import { approvalToRun } from '../cases/commands';
import type { Cases } from '../cases/cases';
import {
  describePage,
  pageArguments,
  pageSchema,
  pathArgument,
  waitArgument,
} from '../platform/arguments';
import { defineCommand, type CommandContext } from '../platform/command';
import { realPath } from '../platform/paths';
import { waitWithProgress } from '../platform/progress';
import { csvArgument, saveCsv, writesCsv } from '../results/csv';
import { meshComparisons } from './mesh/convergence';
import { studyRequestSchema } from './request';
import {
  listedStudySchema,
  studyResultsSchema,
  studyStateSchema,
  studyStatusSchema,
} from './schema';
import type { Studies } from './studies';
import type { Study } from './study';
import { studyRows } from './table';

const VARIANTS_IN_A_PAGE = 200;
const FIRST_PAGE = { offset: 0, limit: VARIANTS_IN_A_PAGE };

const studyId = { study_id: z.string() };
const givesStatus = {
  toolset: 'studies',
  output: studyStatusSchema.extend(pageSchema.shape),
  verbatim: ['specification', 'overrides', 'unconverged_steps'],
} as const;

function settingsOf({ plan }: Study) {
  const { specification, responses, max_concurrency, executor, slurm } = plan;
  return { specification, responses, max_concurrency, executor, slurm };
}

async function statusOf(study: Study, { offset, limit } = FIRST_PAGE) {
  await study.refresh();
  return {
    ...study.summary,
    ...settingsOf(study),
    variants: await study.variantsWithJobs(offset, limit),
    ...describePage(study.plan.variants.length, offset, limit),
  };
}

function waitFor(study: Study, seconds: number, context: CommandContext) {
  return waitWithProgress(study.ended, seconds, context, () => study.summary.summary);
}

export function studyCommands(studies: Studies, cases: Cases) {
  const { files, events } = cases.services;

  const start = defineCommand({
    ...givesStatus,
    name: 'study_start',
    description:
      'Sweep values of a case, sample them by Latin hypercube, or refine its mesh. Freezes the ' +
      'case and validates every variant, then runs them as isolated jobs that outlive the app. ' +
      'One failure does not stop the others.',
    effect: 'write',
    approval: approvalToRun,
    input: studyRequestSchema.extend({ wait_seconds: waitArgument(0) }),
    paths: ['case_dir'],
    async handler(input, context) {
      const study = await studies.start(input, context);
      await waitFor(study, input.wait_seconds, context);
      return statusOf(study);
    },
  });

  const status = defineCommand({
    ...givesStatus,
    name: 'study_status',
    description: "A study's state, and its variants with their jobs and responses so far.",
    effect: 'read',
    input: z.object({
      ...studyId,
      wait_seconds: waitArgument(0),
      ...pageArguments(VARIANTS_IN_A_PAGE),
    }),
    async handler(input, context) {
      const study = studies.get(input.study_id);
      await waitFor(study, input.wait_seconds, context);
      return statusOf(study, input);
    },
  });

  const list = defineCommand({
    name: 'study_list',
    description: 'Studies, newest first.',
    toolset: 'studies',
    effect: 'read',
    input: z.object({
      state: studyStateSchema.optional(),
      case_dir: pathArgument.optional().describe("Only this case's"),
      ...pageArguments(20),
    }),
    output: pageSchema.extend({ studies: z.array(listedStudySchema) }),
    paths: ['case_dir'],
    async handler({ state, case_dir, offset, limit }) {
      const folder = case_dir && realPath(case_dir);
      const matching = (await studies.list())
        .filter((study) => !state || study.state === state)
        .filter(({ plan }) => !folder || realPath(plan.source_case_dir) === folder);
      const listed = matching.slice(offset, offset + limit).map((study) => ({
        ...study.summary,
        ...settingsOf(study),
        variants: study
          .variants(0, 20)
          .map(({ index, job_id, state: now }) => ({ index, job_id, state: now })),
      }));
      return { studies: listed, ...describePage(matching.length, offset, limit) };
    },
  });

  const cancel = defineCommand({
    ...givesStatus,
    name: 'study_cancel',
    description: 'End the running and waiting variants of a study, for good. Results so far stay.',
    effect: 'destructive',
    input: z.object(studyId),
    async handler({ study_id }) {
      const study = studies.get(study_id);
      await study.cancel();
      return statusOf(study);
    },
  });

  const resume = defineCommand({
    ...givesStatus,
    name: 'study_resume',
    description:
      'Go on with an interrupted study, if its inputs and Kratos are unchanged. Running variants ' +
      'are adopted, and none is run again.',
    effect: 'write',
    approval: 'none',
    input: z.object({ ...studyId, wait_seconds: waitArgument(0) }),
    async handler({ study_id, wait_seconds }, context) {
      const study = await studies.resume(study_id, context);
      await waitFor(study, wait_seconds, context);
      return statusOf(study);
    },
  });

  const results = defineCommand({
    ...writesCsv,
    name: 'study_results',
    description: "The responses of a study's variants, so far. A CSV file holds all of them.",
    toolset: 'studies',
    effect: 'read',
    input: z.object({ ...studyId, csv_file: csvArgument, ...pageArguments(VARIANTS_IN_A_PAGE) }),
    output: studyResultsSchema.extend(pageSchema.shape),
    paths: ['csv_file'],
    verbatim: givesStatus.verbatim,
    async handler({ study_id, csv_file, offset, limit }, { actor }) {
      const study = studies.get(study_id);
      await study.refresh();
      const { state, warnings } = study.summary;
      const rows = csv_file ? studyRows(study.plan, study.variants()) : [];
      const { specification, responses } = study.plan;
      const levels =
        specification.kind === 'mesh'
          ? meshComparisons(specification, responses, study.variants())
          : undefined;
      const variants = await study.variantsWithJobs(offset, limit);
      return {
        study_id,
        state,
        warnings,
        variants: variants.map((one) => ({ ...one, comparisons: levels?.comparisons[one.index] })),
        convergence: levels?.convergence,
        ...describePage(study.plan.variants.length, offset, limit),
        ...(await saveCsv(files, actor, csv_file, rows)),
      };
    },
  });

  const remove = defineCommand({
    name: 'study_delete',
    description: 'Delete an ended study for good, with the jobs and results of its variants.',
    toolset: 'studies',
    effect: 'destructive',
    input: z.object(studyId),
    output: z.object({ ...studyId, deleted_job_ids: z.array(z.string()) }),
    async handler({ study_id }, { actor }) {
      const deleted_job_ids = studies.get(study_id).plan.variants.map(({ job_id }) => job_id);
      await studies.delete(study_id);
      events.emit('study.deleted', { study_id }, actor);
      return { study_id, deleted_job_ids };
    },
  });

  return [start, status, list, cancel, resume, results, remove] as const;
}
