import path from 'node:path';
import { Cases } from './cases/cases';
import { caseCommands } from './cases/commands';
import { fileCommands } from './cases/file-commands';
import { templateCommands } from './cases/templates/commands';
import { jobCommands } from './jobs/commands';
import { Jobs } from './jobs/jobs';
import { jobOutputCommands } from './jobs/output-commands';
import type { JobTasks } from './jobs/tasks';
import { kratosCommands } from './kratos/commands';
import { Kratos } from './kratos/kratos';
import { meshCommands } from './meshes/commands';
import type { MeshTasks } from './meshes/tasks';
import { ComputeProcess } from './platform/compute-process';
import { EventLog } from './platform/events';
import { PathPolicy } from './platform/paths';
import { SharedFiles } from './platform/shared-files';
import { resultCommands } from './results/commands';
import type { ResultTasks } from './results/tasks';
import { Activity } from './workbench/activity';
import { workbenchCommands, type WorkbenchDependencies } from './workbench/commands';

export interface FeatureOptions extends Omit<WorkbenchDependencies, 'cases' | 'jobs' | 'activity'> {
  home: string;
  roots: string[];
  computeScript: string;
}

/** Builds every feature and lists its commands. Nothing runs until `start`. */
export function buildFeatures(options: FeatureOptions) {
  const { home } = options;
  const events = new EventLog();
  const paths = new PathPolicy(options.roots, [path.join(home, 'jobs'), path.join(home, 'cases')]);
  const files = new SharedFiles(events);
  const compute = new ComputeProcess(options.computeScript);
  const activity = new Activity(events);
  const kratos = new Kratos(home, events);
  const meshCompute = compute.client<MeshTasks>();
  const resultCompute = compute.client<ResultTasks>();
  const cases = new Cases({ home, events, paths, files, kratos, compute: meshCompute });
  const jobs = new Jobs(cases, compute.client<JobTasks>());

  const commands = [
    ...workbenchCommands({ ...options, cases, jobs, activity }),
    ...kratosCommands(kratos),
    ...templateCommands(cases),
    ...caseCommands(cases),
    ...fileCommands(cases.services),
    ...meshCommands({
      compute: meshCompute,
      files,
      readWithKratos: (file) => kratos.run('read_mdpa', { file }),
    }),
    ...jobCommands(jobs),
    ...jobOutputCommands(jobs, resultCompute),
    ...resultCommands({
      compute: resultCompute,
      paths,
      openCaseDir: (actor) => cases.attention.forReading(actor).case_dir,
      jobRecords: (id) => jobs.get(id).records(),
    }),
  ] as const;

  return {
    commands,
    events,
    paths,
    activity,
    async start() {
      kratos.start();
      compute.start();
      await jobs.load();
    },
    dispose() {
      for (const feature of [jobs, cases, kratos, compute]) feature.dispose();
    },
  };
}
