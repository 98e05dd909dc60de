import { defineCommand } from '../../platform/command';
import type { Compute } from '../../platform/compute-process';
import { WorkbenchError } from '../../platform/errors';
import type { ResultDependencies } from '../commands';
import { plus } from '../integrals/vectors';
import { findRecord } from '../read-index';
import { orShown, resolveSource, sourceSchema, type SourceInput } from '../source';
import { modesSchema, type Mode } from './schema';
import type { ModeTasks } from './tasks';

/** Of the highest frequency found. */
const NEARLY_ZERO = 1e-5;

/** The modes that were found together with the one that the source names. */
async function findModes(source: SourceInput, deps: ResultDependencies) {
  const { job_id, step, time, stage, model_part } = source;
  const run = job_id ? await deps.jobRecords(job_id) : [];
  // With no step named, the last stage that has modes is meant, though a later one may have none.
  const latest = run.findLast((record) => record.mode !== undefined);
  const isOpen = [step, time, stage].every((given) => given === undefined);
  const chosen = isOpen && latest ? { job_id, model_part, stage: latest.stage } : source;
  const { provenance, warnings } = await resolveSource(chosen, deps);
  const records = source.file ? (await findRecord(source.file, deps.paths)).records : run;
  const siblings = records.flatMap(({ mode, eigenvalue, ...record }) => {
    const isSibling = (['step', 'stage', 'model_part'] as const).every(
      (key) => record[key] === provenance[key],
    );
    return isSibling && mode !== undefined && eigenvalue !== undefined
      ? [{ ...record, mode, eigenvalue }]
      : [];
  });
  if (siblings.length === 0) {
    throw new WorkbenchError('NotFound', 'This result has no modes.', {
      status: 404,
      hint: 'Give the job_id of a run of a modal or buckling case, such as template structural_modal. A session keeps no modes.',
    });
  }
  for (const { file } of siblings) deps.paths.resolve(file);
  return { records: siblings, warnings };
}

export function modeWarnings(modes: Mode[]): string[] {
  const numbers = (which: (mode: Mode) => boolean) =>
    modes
      .filter(which)
      .map(({ mode }) => mode)
      .join(', ');
  const highest = Math.max(...modes.map(({ frequency_hz = 0 }) => frequency_hz));
  const rigid = numbers(({ rigid_body }) => rigid_body);
  const loose = numbers(
    ({ rigid_body, frequency_hz = Infinity }) =>
      !rigid_body && frequency_hz <= NEARLY_ZERO * highest,
  );
  const reversed = numbers(({ buckling_factor = 0 }) => buckling_factor < 0);
  return [
    rigid &&
      `Rigid-body modes: ${rigid}. Unless the model is meant to be free, it lacks supports. With no negative shift in eigensolver_settings, Kratos may skip some of them.`,
    loose &&
      `Modes with almost no frequency that are not rigid: ${loose}. The model may be a mechanism.`,
    reversed &&
      `Modes with a negative factor: ${reversed}. They buckle only under the reversed load.`,
  ].filter(Boolean);
}

export function modesCommand(deps: ResultDependencies, compute: Compute<ModeTasks>) {
  return defineCommand({
    name: 'results_modes',
    description:
      'Natural frequencies in Hz or buckling factors, with rigid-body modes flagged, directions and effective masses.',
    toolset: 'results',
    effect: 'read',
    input: sourceSchema.omit({ mode: true }),
    output: modesSchema,
    paths: ['file'],
    async handler(input) {
      const { records, warnings } = await findModes(orShown(input, deps.shown()), deps);
      const [{ model_part, stage, step, converged }] = records;
      const isVibration = records[0].frequency_hz !== undefined;
      const found = await compute.run('describeModes', {
        files: records.map(({ file }) => file),
        isVibration,
      });
      const modes = records.map(({ mode, file, eigenvalue, frequency_hz }, i) => ({
        mode,
        file,
        eigenvalue,
        ...(isVibration ? { frequency_hz } : { buckling_factor: eigenvalue }),
        ...found.shapes[i],
      }));
      const fractions = modes.flatMap(({ effective_mass_fraction: one }) => (one ? [one] : []));
      return {
        kind: isVibration ? ('vibration' as const) : ('buckling' as const),
        model_part,
        stage,
        step,
        converged,
        modes,
        rigid_body_count: modes.filter(({ rigid_body }) => rigid_body).length,
        model_mass: found.mass,
        total_effective_mass_fraction:
          fractions.length > 0 ? fractions.reduce((a, b) => plus(a, b)) : undefined,
        warnings: [...warnings, ...modeWarnings(modes), ...found.warnings],
      };
    },
  });
}
