import { rm } from 'node:fs/promises';
import type { CallObserver } from './api/registry';
import { readCaseSettings } from './cases/case-settings';
import { Cases } from './cases/cases';
import { caseCommands } from './cases/commands';
import { conditionCommands } from './cases/conditions/commands';
import type { ConditionTasks } from './cases/conditions/tasks';
import { materialCommands } from './cases/materials/commands';
import { coupledCommands } from './cases/coupled/commands';
import type { CoupledTasks } from './cases/coupled/tasks';
import { describeCase } from './cases/description';
import { projectCommands } from './cases/editing/commands';
import { fileCommands } from './cases/file-commands';
import { textsAfterRename } from './cases/editing/rename-part';
import { declareCommand } from './cases/interface/commands';
import { interopCommands } from './cases/interop/commands';
import { presetCommands } from './cases/presets/commands';
import { ReadyCases } from './cases/presets/ready-cases';
import { caseSchemaCommand } from './cases/schema-builder/commands';
import { templateCommands } from './cases/templates/commands';
import type { TemplateTasks } from './cases/templates/tasks';
import { upgradeCommand } from './cases/upgrade/commands';
import { validationCommands } from './cases/validation/commands';
import type { ValidationTasks } from './cases/validation/tasks';
import { docsCommands } from './help/commands';
import { Library } from './help/library';
import { PROMPTS } from './help/prompts';
import { repositoryCommands } from './help/repository-commands';
import { resourcesOf } from './help/resources';
import { docsSite } from './help/site';
import { historyCommands, permissionCommands } from './history/commands';
import { History } from './history/history';
import { AgentPermissions } from './history/permissions';
import { jobCommands } from './jobs/commands';
import { convergenceCommand } from './jobs/convergence-command';
import type { LogTasks } from './jobs/convergence-log';
import { Jobs } from './jobs/jobs';
import { jobOutputCommands } from './jobs/output-commands';
import { reproduceCommands } from './jobs/reproduce/commands';
import type { DiskTasks } from './jobs/reproduce/disk-use';
import { storageCommands } from './jobs/reproduce/storage-commands';
import { Staleness } from './jobs/staleness';
import { catalogCommands } from './kratos/catalog/commands';
import { kratosCommands } from './kratos/commands';
import { Kratos } from './kratos/kratos';
import { ToolWorkers } from './kratos/tool-worker';
import { cadCommands } from './meshes/cad/commands';
import { editingCommands } from './meshes/editing/commands';
import { formatCommands } from './meshes/formats/commands';
import { remeshingCommands } from './meshes/remeshing/commands';
import { selectionCommands } from './meshes/selection/commands';
import { MeshStore } from './meshes/store/mesh-store';
import { storeCommands } from './meshes/store/commands';
import { topologyCommands } from './meshes/topology/commands';
import { MeshWorks, meshWorkCommands } from './meshes/work';
import { meshCommands } from './meshes/commands';
import type { StoreTasks } from './meshes/store/tasks';
import type { MeshTasks } from './meshes/tasks';
import { pictureCommands } from './pictures/commands';
import { PictureFiles } from './pictures/picture-files';
import { Pictures } from './pictures/pictures';
import type { PictureTasks } from './pictures/tasks';
import { pipelineRunCommands } from './pipelines/commands';
import { pipelineFileCommands } from './pipelines/file-commands';
import { Pipelines } from './pipelines/pipelines';
import { SYSTEM_ACTOR } from './platform/command';
import { ComputeProcess } from './platform/compute-process';
import { EventLog } from './platform/events';
import type { FileTasks } from './platform/file-tasks';
import { scratchFolder } from './platform/home';
import { PathPolicy } from './platform/paths';
import { SharedFiles } from './platform/shared-files';
import { reportCommand } from './reports/commands';
import { resultCommands, type ResultDependencies } from './results/commands';
import { filterCommand } from './results/filters/commands';
import type { FilterTasks } from './results/filters/tasks';
import { integrateCommand } from './results/integrals/commands';
import { extremesCommand } from './results/derived/commands';
import type { DerivedTasks } from './results/derived/tasks';
import type { IntegralTasks } from './results/integrals/tasks';
import { modesCommand } from './results/modes/commands';
import type { ModeTasks } from './results/modes/tasks';
import { pointFieldReader } from './results/point-field';
import { samplingCommands } from './results/sampling/commands';
import type { SamplingTasks } from './results/sampling/tasks';
import type { ResultTasks } from './results/tasks';
import type { Selected } from './sessions/calls';
import { sessionCommands } from './sessions/commands';
import type { DesignServices } from './sessions/design/calls';
import { designCommands } from './sessions/design/commands';
import { optimizeCommand } from './sessions/design/optimize-command';
import { solverCommand } from './sessions/design/solver-command';
import type { DesignTasks } from './sessions/design/tasks';
import { writeBackCommand } from './sessions/design/write-back';
import { Frames } from './sessions/frames';
import { readingCommands } from './sessions/reading-commands';
import { Sessions } from './sessions/sessions';
import { SessionStates } from './sessions/states';
import { steeringCommands } from './sessions/steering-commands';
import { steppingCommands } from './sessions/stepping-commands';
import type { SessionTasks } from './sessions/tasks';
import { studyCommands } from './studies/commands';
import { Studies } from './studies/studies';
import { annotationCommands } from './view/annotation-commands';
import { viewCommands } from './view/commands';
import { SharedView } from './view/shared-view';
import { Activity } from './workbench/activity';
import { workbenchCommands, type ServiceFacts } from './workbench/commands';

export interface FeatureOptions extends ServiceFacts {
  home: string;
  roots: string[];
  computeScript: string;
  coordinatorScript: string;
  desktopScript: string;
  offscreenPage: string;
}

/** Builds every feature and lists its commands. Nothing runs until `start`. */
export function buildFeatures(options: FeatureOptions) {
  const { home } = options;
  const events = new EventLog();
  const paths = new PathPolicy(options.roots, home);
  const compute = new ComputeProcess(options.computeScript);
  const fileCompute = compute.client<FileTasks>();
  const meshCompute = compute.client<
    MeshTasks & ConditionTasks & TemplateTasks & StoreTasks & ValidationTasks
  >();
  const resultCompute = compute.client<ResultTasks>();

  const history = new History({ home, events, paths, compute: fileCompute });
  const permissions = new AgentPermissions(home, events);
  const activity = new Activity(events, history);
  const files = new SharedFiles(events, scratchFolder(home), {
    needsReview: () => permissions.needsReview(),
    review: (changes) => permissions.review(changes),
    keep: (change, replace) => history.keep(change, replace),
  });
  const kratos = new Kratos(home, events);
  const library = new Library(kratos);
  const works = new MeshWorks(events);
  const tools = new ToolWorkers(home, kratos);
  const unitsOfCase = async (folder: string) => (await readCaseSettings(folder)).units;
  const meshServices = {
    home,
    events,
    paths,
    files,
    compute,
    kratos,
    tools,
    works,
    unitsOfCase,
    textsAfterRename: (mesh: string, from: string, to: string) =>
      textsAfterRename(paths, mesh, from, to),
  };
  const meshStore = new MeshStore(meshServices);
  const view = new SharedView(events);
  const cases = new Cases({ home, events, paths, files, kratos, compute: meshCompute });
  const meshCommandsOn = (door: SharedFiles) =>
    meshCommands({
      compute: meshCompute,
      files: door,
      readWithKratos: (file) => kratos.run('read_mdpa', { file }),
    });
  const ready = new ReadyCases(cases, meshStore, (drafting) => [
    ...coupledCommands(drafting, compute.client<CoupledTasks>()),
    ...conditionCommands(drafting, () => undefined),
    ...materialCommands(drafting),
    ...meshCommandsOn(drafting.services.files),
    ...editingCommands({ ...meshServices, files: drafting.services.files }),
  ]);
  const staleness = new Staleness(fileCompute, paths, events);
  const jobs = new Jobs(cases, fileCompute, staleness);
  const studies = new Studies(
    cases,
    { jobs, staleness, drafting: ready.drafting, compute: fileCompute, meshes: meshServices },
    options.coordinatorScript,
  );
  const sessions = new Sessions(cases, staleness, () => view.state?.session_id ?? undefined);
  const selected: Selected = (kind, { status }) =>
    view.selected(kind, status.original_case_dir === cases.attention.current?.case_dir);
  const design: DesignServices = {
    sessions,
    requireScipy: (context) => tools.requireScipy(context),
  };
  const sessionStates = new SessionStates(sessions);
  const results: ResultDependencies = {
    compute: resultCompute,
    paths,
    openCaseDir: (actor) => cases.attention.forReading(actor).case_dir,
    jobRecords: (id) => jobs.get(id).records(),
    sessions: sessionStates,
    staleWarnings: (run) => staleness.warningsOf(run.job_id ?? run.session_id),
    shown: () => view.state,
  };
  const pictures = new Pictures({
    ...options,
    compute: compute.client<PictureTasks>(),
    results,
    describeCase: async (case_dir) =>
      describeCase(await cases.inspect(await cases.locate({ case_dir }, SYSTEM_ACTOR, 'read'))),
    sessionCaseDir: (id) => sessions.find(id, SYSTEM_ACTOR, 'read').status.original_case_dir,
  });

  const basics = [
    ...workbenchCommands({ ...options, cases, jobs, sessions, activity, permissions }),
    ...docsCommands(library),
    ...kratosCommands(kratos),
    ...repositoryCommands(library),
    ...catalogCommands(kratos),
    ...templateCommands(ready),
    ...presetCommands(ready),
    ...caseCommands(cases),
    ...conditionCommands(cases, () => view.selectedPart()),
    ...materialCommands(cases),
    ...projectCommands(cases),
    ...interopCommands(cases),
    upgradeCommand(cases),
    ...validationCommands(cases, ready),
    caseSchemaCommand(cases),
    ...coupledCommands(cases, compute.client<CoupledTasks>()),
    ...fileCommands(cases.services),
    ...meshCommandsOn(files),
    ...cadCommands(meshServices),
    ...editingCommands(meshServices),
    ...remeshingCommands(meshServices, pointFieldReader(resultCompute, paths)),
    ...selectionCommands(meshServices, () => view.state?.picked),
    ...formatCommands(meshServices),
    ...storeCommands(meshServices, meshStore),
    ...topologyCommands(meshServices),
    ...meshWorkCommands(works),
    ...jobCommands(jobs, ready, meshServices),
    ...jobOutputCommands(jobs, resultCompute, paths),
    ...reproduceCommands(jobs, cases, fileCompute),
    ...storageCommands({
      jobs,
      cases,
      compute: compute.client<DiskTasks>(),
      sessionFolders: () => sessions.live.map(({ status }) => status.case_dir),
    }),
    ...studyCommands(studies, cases),
    ...resultCommands(results),
    ...samplingCommands({ ...results, files, sampling: compute.client<SamplingTasks>() }),
    convergenceCommand({
      jobs,
      compute: compute.client<LogTasks>(),
      sessionSteps: (id) => sessionStates.steps(id),
      sessionLog: (id) => sessionStates.logFile(id),
      shown: results.shown,
    }),
    extremesCommand(results, compute.client<DerivedTasks>()),
    filterCommand(results, compute.client<FilterTasks>()),
    integrateCommand(results, compute.client<IntegralTasks>(), files),
    modesCommand(results, compute.client<ModeTasks>()),
    ...pictureCommands(pictures, new PictureFiles(home, files)),
    ...sessionCommands(sessions, ready),
    ...steppingCommands(sessions),
    ...readingCommands(sessions, new Frames(compute.client<SessionTasks>()), selected),
    ...steeringCommands(sessions, selected),
    declareCommand(cases, (caseDir) => sessions.followDeclarations(caseDir)),
    ...designCommands(design),
    solverCommand(design),
    optimizeCommand(design),
    writeBackCommand(design, cases, compute.client<DesignTasks>()),
    ...viewCommands({ view, cases, jobs, sessions }),
    ...annotationCommands(view, cases),
    ...historyCommands(history, files),
    ...permissionCommands(permissions),
  ] as const;
  const report = reportCommand({ cases, jobs, sessions, view, history, pictures, tools: basics });
  const pipelines = new Pipelines({ ...meshServices, cases, ready, jobs, commands: basics });
  const commands = [
    ...basics,
    report,
    ...pipelineFileCommands(pipelines),
    ...pipelineRunCommands(pipelines),
  ] as const;

  const observer: CallObserver = {
    noteAgent: (actor) => activity.noteAgent(actor),
    noteWindow: () => view.attachWindow(),
    guard: (call, run) => permissions.guard(call, run),
    record: (call, outcome, seconds) => activity.record(call, outcome, seconds),
  };

  return {
    commands,
    events,
    paths,
    observer,
    guidance: { resources: resourcesOf(library), prompts: PROMPTS, site: docsSite(library) },
    countLiveSessions: () => sessions.live.length,
    async start() {
      await rm(scratchFolder(home), { recursive: true, force: true });
      kratos.start();
      compute.start();
      await Promise.all([jobs, sessions, history, permissions].map((feature) => feature.load()));
      await studies.load();
      await pipelines.load();
    },
    async dispose() {
      pipelines.dispose();
      await Promise.all([sessions.dispose(), pictures.dispose()]);
      for (const feature of [works, studies, jobs, cases, kratos, compute]) feature.dispose();
    },
  };
}
