import { readCaseSettings, type CaseSettings } from '../case-settings';
import { stageOf, type Stage } from '../editing/parameters-file';
import type { InspectionServices } from '../inspect-case';
import { stagesOf, type LoadedCase } from '../loaded-case';
import type { Problem } from '../schema';
import { locatePart, type CaseModel } from './context';
import { basisOf } from './basis';
import { findConditions, type Found } from './find';
import type { PartFacts } from './part-facts';
import { recordsIn } from './records';

export async function consultPart(
  model: CaseModel,
  stage: Stage,
  { request, record }: Found,
  services: InspectionServices,
  samples = 0,
) {
  const located = locatePart(model, stage, request.model_part);
  if (!located) return null;
  const query = { ...located.query, carrier: record?.carrier };
  return services.compute.run('describeLoadedPart', {
    file: services.paths.resolve(located.file),
    query,
    samples,
  });
}

export function isStale({ record }: Found, facts: PartFacts | undefined): boolean {
  if (!record || !facts || record.basis.length === 0) return false;
  const now = basisOf(record.request.kind, facts);
  const differs = (value: number, index: number) =>
    !(Math.abs(value - record.basis[index]) <= 1e-10 * Math.abs(value));
  return now.length !== record.basis.length || now.some(differs);
}

/** The conditions of each stage of a case. */
export async function conditionsByStage(loaded: LoadedCase, given?: CaseSettings) {
  const { parameters, parameters_file } = loaded;
  const settings = given ?? (await readCaseSettings(loaded.case_dir));
  const records = recordsIn(settings).filter(
    (record) => record.parameters_file === parameters_file,
  );
  const stages = !parameters
    ? []
    : stagesOf(parameters.value).map(({ name }) => {
        const stage = stageOf(parameters, name);
        const own = records.filter((record) => record.stage === name);
        return { name, stage, found: findConditions(stage, own, settings.units) };
      });
  return { settings, stages };
}

/** A total that was spread over an area is wrong once that area has changed. */
export async function checkStaleConditions(
  loaded: LoadedCase & CaseModel,
  services: InspectionServices,
) {
  const problems: Problem[] = [];
  for (const { name, stage, found } of (await conditionsByStage(loaded)).stages) {
    for (const condition of found.filter(({ record }) => record?.basis.length)) {
      if (!isStale(condition, (await consultPart(loaded, stage, condition, services))?.facts))
        continue;
      const { id, request, processes } = condition;
      const call = {
        ...request,
        parameters_file: stage.document.file,
        stage: name ?? undefined,
        replace: id,
      };
      problems.push({
        severity: 'error',
        type: 'StaleCondition',
        message: `The ${request.kind.replaceAll('_', ' ')} on ${request.model_part} was worked out for another mesh or thickness.`,
        hint: `Repeat its add_boundary_condition with replace: "${id}". case_conditions has the arguments.`,
        ...stage.document.place(processes[0]?.at ?? stage.at),
        model_part: request.model_part,
        fixes: [
          { title: 'Work it out again', call: { tool: 'add_boundary_condition', arguments: call } },
        ],
      });
    }
  }
  return problems;
}
