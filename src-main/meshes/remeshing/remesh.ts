import { missingApplicationsError } from '../../kratos/wheels';
import type { Actor } from '../../platform/command';
import { withScratchFolder } from '../../platform/home';
import type { Progress } from '../../platform/progress';
import type { Destination } from '../mesh-files';
import type { MeshServices } from '../services';
import { writeMesh } from '../writing';
import type { RemeshOptions } from './remesh-schema';
import { checkStrategy, type PointField } from './remesh-sizes';
import type { remeshTasks } from './remesh-tasks';

/** Results lie above meshes, so the wiring gives this. */
export type ReadPointField = (query: {
  file: string;
  variable: string;
  series?: string;
  time?: number;
  step?: number;
}) => Promise<PointField & { warnings: string[] }>;

async function requireApplications({ kratos }: MeshServices, others: string[]): Promise<void> {
  const installed = (await kratos.require()).facts.compiled_applications;
  const needed = new Set(['MeshingApplication', ...others]);
  const missing = [...needed].filter((name) => !installed.includes(name));
  if (missing.length > 0) throw missingApplicationsError(missing);
}

function solvedField(options: RemeshOptions, read: ReadPointField) {
  if (!options.field_results || !options.field_variable) return undefined;
  return read({
    file: options.field_results,
    variable: options.field_variable,
    series: options.field_series ?? undefined,
    time: options.field_time ?? undefined,
    step: options.field_step ?? undefined,
  });
}

async function runPasses(
  { compute, kratos }: MeshServices,
  work: { folder: string; options: RemeshOptions; field?: PointField; destination: Destination },
  progress: Progress,
) {
  const { folder, options } = work;
  const tasks = compute.client<typeof remeshTasks>();
  const begun = await tasks.run('beginRemesh', work, progress);
  const call = { folder, kind: begun.mesh_kind, feature_angle: options.feature_angle };
  const limits = { timeoutSeconds: options.timeout, signal: progress.signal };
  const passes = [];
  let smallest = 0;
  for (let pass = 1; pass <= options.passes; pass++) {
    progress.report(`Pass ${pass} of ${options.passes}`);
    smallest = await tasks.run('prepareRemeshPass', { ...work, pass }, progress);
    passes.push({ pass, ...(await kratos.run('remesh', call, limits)) });
  }
  progress.report('Carrying parts and data over');
  const saved = await tasks.run('finishRemesh', work, progress);
  if (options.strategy === 'levelset' && smallest > 1.5 * begun.settings.minimal_size) {
    saved.notes.push(
      `No node lay near enough to the region to get min_size; the least size was ${smallest.toPrecision(3)}. Check the region, or add passes.`,
    );
  }
  return { ...saved, result: { ...saved.result, ...begun, passes } };
}

export async function remesh(
  services: MeshServices & { readPointField: ReadPointField },
  options: RemeshOptions,
  actor: Actor,
  progress: Progress,
) {
  const { input_mdpa, output_mdpa: output, overwrite, strategy } = options;
  checkStrategy(options);
  await requireApplications(services, options.applications ?? []);
  await services.files.markRead(actor, input_mdpa);
  const field = await solvedField(options, services.readPointField);
  const written = await writeMesh(services.files, actor, { output, overwrite }, (destination) =>
    withScratchFolder(services.home, (folder) =>
      runPasses(services, { folder, options, field, destination }, progress),
    ),
  );
  const { result, written_to, problems } = written;
  const issues = [...result.issues, ...written.issues];
  const warnings = [...(field?.warnings ?? []), ...result.warnings, ...written.warnings];
  return {
    written_to,
    strategy,
    ...result,
    valid: issues.length === 0,
    issues,
    warnings,
    problems,
  };
}
