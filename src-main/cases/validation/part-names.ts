import { alternativesHint, nearestName } from '../../platform/suggest';
import type { InspectedCase } from '../inspect-case';
import { meshesOf } from '../loaded-case';
import { partsOfMeshes, SOLVER_PART } from '../parts';
import { processesIn } from '../references';
import type { Problem } from '../schema';
import { analysesOf, processBlocksOf } from './analyses';
import { coupledData } from './cosimulation';
import { Spot, type Severity } from './spot';

// Any other process, modeler or operation is taken to be able to create a part.
const CREATES_NO_PART = /^(assign_|apply_|compute_|check_|mmg_|boussinesq)|output|json|postprocess/;
const PLAIN_MODELER = /import_?mdpa|CreateEntitiesFromGeometries/i;

// Keys whose names may leave out the root.
const READ_BY_SOLVER =
  /^(volume_model_part_name|skin_parts|\w+_interfaces_list|\w+_submodelpart_name|ale_boundary_parts)$/;
const UNREAD_BY_SOLVER = /^(no_skin_parts|\w+_sub_model_part_list)$/;

function mayCreateParts({ settings }: InspectedCase): boolean {
  return settings.some((document) => {
    const steps = new Spot(document).descendants.filter(({ key }) =>
      /^(modelers|operations|coupling_operations)$/.test(key),
    );
    const makers = steps.flatMap((step) => [...step.items, ...step.members]);
    return (
      makers.some(({ object }) => !PLAIN_MODELER.test(`${object.name} ${object.modeler_name}`)) ||
      processesIn(document).some(
        ({ block, module }) =>
          !(block.kratos_module ?? block.name) || !CREATES_NO_PART.test(module),
      )
    );
  });
}

function unknownPart(spot: Spot, name: string, valid: string[], severity: Severity): Problem {
  // By the last name alone, since a long root makes every part seem near.
  const last = (part: string) => part.slice(part.lastIndexOf('.') + 1);
  const nearestLast = nearestName(last(name), valid.map(last));
  const candidates = valid.filter((part) => last(part) === nearestLast);
  const nearest = candidates.length === 1 ? candidates[0] : nearestName(name, candidates);
  const list = alternativesHint('', valid, 'parts').replace(/^Did you mean .*?\? /, '');
  const hint = nearest ? `Did you mean ${nearest}? ${list}` : list;
  const fix = nearest ? spot.setTo(nearest) : undefined;
  return spot.problem(severity, 'UnknownPart', `The mesh has no part ${name}.`, hint, fix);
}

/** Where the full names of parts stand. */
export function partSpots(inspected: InspectedCase): Spot[] {
  const blocks = analysesOf(inspected).flatMap(processBlocksOf);
  const entries = inspected.materials.flatMap((one) => new Spot(one, ['properties']).items);
  const owners = [
    ...blocks.map((block) => block.child('Parameters')),
    ...entries,
    ...coupledData(inspected),
  ];
  return owners
    .flatMap(({ members }) => members)
    .filter(
      ({ key, text }) =>
        /^model_part_name(_list)?$/.test(key) ||
        (/^(?!new|output|destination|result)\w+_model_part_name$/.test(key) && text?.includes('.')),
    );
}

/** Parts that the settings name and no mesh has. */
export function checkPartNames(inspected: InspectedCase): Problem[] {
  const { meshes } = inspected;
  const isAllRead =
    meshes.length === meshesOf(inspected).length && meshes.every(({ root }) => root);
  if (meshes.length === 0 || !isAllRead) return [];
  const known = [...partsOfMeshes(meshes).keys()];
  const severity = mayCreateParts(inspected) ? 'warning' : 'error';
  const analyses = analysesOf(inspected);
  const inSolvers = analyses.flatMap(({ spot }) => spot.child('solver_settings').descendants);
  const solverRoots = inSolvers
    .filter(({ key }) => key === 'model_part_name')
    .map(({ text }) => text);
  const meshRoots = meshes.map(({ root }) => root);
  // Coupled solvers make model parts of their own, under names that no file shows.
  const isCoupled = solverRoots.length !== 1 || inspected.entry?.kind === 'cosimulation';

  const ofFullNames = partSpots(inspected)
    .flatMap(({ names }) => names)
    .flatMap(({ spot, name }) => {
      if (known.includes(name) || SOLVER_PART.test(name)) return [];
      const [root] = name.split('.');
      if (meshRoots.includes(root)) return unknownPart(spot, name, known, severity);
      if (solverRoots.includes(root)) return [];
      if (!isCoupled) return unknownPart(spot, name, known, severity);
      return nearestName(name, known) ? unknownPart(spot, name, known, 'warning') : [];
    });

  const rootless = known.map((name) => name.slice(name.indexOf('.') + 1));
  const inContact = analyses
    .flatMap(processBlocksOf)
    .flatMap((block) => block.child('Parameters', 'contact_model_part').members);
  const lists = inSolvers.filter(
    ({ key }) => READ_BY_SOLVER.test(key) || UNREAD_BY_SOLVER.test(key),
  );
  const ofLists = [...lists, ...inContact].flatMap((list) =>
    list.names.flatMap(({ spot, name }) => {
      const [root, ...rest] = name.split('.');
      const relative = solverRoots.includes(root) ? rest.join('.') : name;
      const isKnown = known.includes(name) || rootless.includes(relative);
      if (isKnown || relative === '' || SOLVER_PART.test(name)) return [];
      const valid = name.includes('.') ? known : rootless;
      return unknownPart(spot, name, valid, UNREAD_BY_SOLVER.test(list.key) ? 'warning' : severity);
    }),
  );
  return [...ofLists, ...ofFullNames];
}
