// A total force is stored per area, and the area of a curved face changes with the mesh.
import { settingsFile, settingsText } from '../../cases/case-settings';
import { solverOf } from '../../cases/conditions/context';
import { basisOf } from '../../cases/conditions/basis';
import { DERIVED, type Placed } from '../../cases/conditions/derived-kinds';
import type { Found } from '../../cases/conditions/find';
import type { PartFacts } from '../../cases/conditions/part-facts';
import { conditionsByStage, consultPart, isStale } from '../../cases/conditions/stale';
import type { InspectedCase, InspectionServices } from '../../cases/inspect-case';
import type { Drafts } from '../../cases/loaded-case';
import { CaseUnits } from '../../cases/quantities/case-units';
import { stringAt } from '../../platform/json';
import { refuseLevels } from './forms';

/** Whether the load's conditions cover the part as they did. */
function isCoveredAlike(before: PartFacts | undefined, now: PartFacts): boolean {
  if (before?.dimension !== now.dimension) return false;
  const shareOf = ({ loaded, measure }: PartFacts) => loaded.measure / (measure || 1);
  const hasSamePoints = now.dimension > 0 || now.measure === before.measure;
  return hasSamePoints && Math.abs(shareOf(now) - shareOf(before)) < 1e-9;
}

function refuseCondition({ request }: Found): never {
  return refuseLevels(
    `The ${request.kind.replaceAll('_', ' ')} on ${request.model_part} cannot be carried to the other meshes.`,
    'Put it on a whole face, edge or point, or give the levels in another form.',
  );
}

/** The case's files that differ for a level's mesh, so that each total stays what was asked for. */
export async function textsKeepingTotals(
  inspected: InspectedCase,
  levelFile: string,
  services: InspectionServices,
): Promise<Drafts> {
  const { settings, stages } = await conditionsByStage(inspected);
  const level = { ...inspected, meshes: [{ ...inspected.meshes[0], file: levelFile }] };
  let document = inspected.parameters;
  if (!document) return {};
  const units = new CaseUnits(settings, [document, ...inspected.materials]);
  for (const { stage, found } of stages) {
    for (const condition of found) {
      const { record, request, processes } = condition;
      if (!record?.basis.length) continue;
      const facts = (await consultPart(level, stage, condition, services))?.facts;
      if (!facts || !isStale(condition, facts)) continue;
      const before = (await consultPart(inspected, stage, condition, services))?.facts;
      if (request.kind === 'tie' || !isCoveredAlike(before, facts)) refuseCondition(condition);
      const placed = DERIVED[request.kind]?.({
        ...solverOf(stage, request.model_part),
        condition: request,
        units,
        carrier: stringAt(processes[0].parameters, 'model_part_name') ?? request.model_part,
        facts: () => facts,
      });
      const isSameProcess = ({ block }: Placed, i: number) =>
        block.python_module === processes.at(i)?.module;
      if (!placed?.every(isSameProcess)) refuseCondition(condition);
      // The record is part of `settings`, which was read for this level alone.
      record.processes = placed.map(({ block }) => block.Parameters);
      record.basis = basisOf(request.kind, facts);
      for (const [i, parameters] of record.processes.entries())
        document = document.with([...processes[i].at, 'Parameters'], parameters);
    }
  }
  if (document === inspected.parameters) return {};
  return {
    [document.file]: document.text,
    [settingsFile(inspected.case_dir)]: settingsText(settings),
  };
}
