import type { Actor } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import { isObject, numberAt, stringAt, valueAt, type JsonObject } from '../../platform/json';
import type { CaseLocation } from '../case-folder';
import type { Cases } from '../cases';
import { ignoredLoad } from '../checks';
import { stageOf, type Stage } from '../editing/parameters-file';
import { processesOf } from '../editing/processes';
import { checkLoadIntervals, unloadingOf, warnOfOpenEnd } from '../load-intervals';
import { CaseUnits } from '../quantities/case-units';
import { confineFluxes } from '../thermal-faces';
import { AMBIENT_MODULE, ambientProcess, readyForRadiation } from './ambient';
import { locatePart, pathOf, rootOf, solverOf } from './context';
import { basisOf } from './basis';
import { DERIVED, needRotations, type Placed, type Setting } from './derived-kinds';
import { conditionsOf, editConditions, takeOut, type Draft } from './draft';
import { checkRequest, needOf } from './needs';
import { conditionProcess, inCaseUnits, invalid } from './plain-kinds';
import type { Condition } from './schema';

type Request = Condition & { stage?: string | null; replace?: string };

const PRESSURE_STIFFNESS =
  "Kratos gives a pressure a stiffness that grows with the faces' size, which falsifies a linear analysis in millimetres.";

function refuseUnknownPart({ inspected }: Draft, { settings }: Stage, part: string): void {
  const hint = inspected.parts.explainIfMissing(part);
  if (hint) throw new WorkbenchError('UnknownPart', `The mesh has no part ${part}.`, { hint });
  const root = stringAt(settings, 'solver_settings', 'model_part_name');
  if (!root || rootOf(part) === rootOf(root)) return;
  throw new WorkbenchError('UnknownPart', `${part} is not in this case's model part, ${root}.`, {
    hint: `Name it with its root, as in ${root}.${part.split('.').at(-1)}.`,
  });
}

function refuseMalformed({ document, settings }: Stage, list: string): void {
  const existing = valueAt(settings, ['processes', list]);
  const isWellFormed = isObject(settings.processes ?? {}) && Array.isArray(existing ?? []);
  if (isObject(settings.solver_settings) && isWellFormed) return;
  throw new WorkbenchError('NotACase', `${document.file} has no place for processes/${list}.`, {
    hint: 'Name a parameter file, in which `processes` is an object of lists.',
  });
}

async function consultMesh(
  cases: Cases,
  draft: Draft,
  stage: Stage,
  condition: Condition,
  drop?: string,
) {
  const { inspected } = draft;
  const wanted = needOf(condition, stage, inspected.parts, physicsOf(stage, condition.model_part));
  const located = locatePart(inspected, stage, condition.model_part);
  if (!located || !(wanted || drop)) return undefined;
  const edit = { file: located.file, need: { ...located.query, rivals: [], ...wanted, drop } };
  const provided = await cases.services.compute.run('provideForCondition', edit);
  if (provided.isChanged) draft.meshEdit = edit;
  return provided;
}

function physicsOf(stage: Stage, part: string) {
  const type = String(solverOf(stage, part).solver.solver_type);
  if (/^(stationary|transient)$/i.test(type)) return 'thermal';
  return /monolithic|fractional/i.test(type) ? 'fluid' : null;
}

/** The last process wins on a shared node, and a flow rate needs its rim. */
function goesFirst(draft: Draft, condition: Condition, stage?: string | null): boolean {
  if (condition.kind !== 'no_slip') return false;
  return conditionsOf(draft, stage).some(({ request }) => request.kind === 'inlet_flow_rate');
}

function insert(draft: Draft, stage: Stage, { list, block }: Placed, isFirst: boolean): string[] {
  refuseMalformed(stage, list);
  const path = [...stage.at, 'processes', list];
  const add = (added: JsonObject, atStart = false) => {
    draft.document = draft.document.with([...path, atStart ? 0 : -1], added, { insert: true });
  };
  add(block, isFirst && valueAt(draft.document.value, path) !== undefined);
  const warnings = warnOfOpenEnd(block.Parameters);
  const isFlux = ({ variable_name }: JsonObject) => variable_name === 'FACE_HEAT_FLUX';
  const hasFlux = processesOf(stage).some(({ parameters }) => isFlux(parameters));
  if (isFlux(block.Parameters) || (hasFlux && block.python_module === AMBIENT_MODULE)) {
    const confined = confineFluxes(draft.document, draft.inspected.materials);
    for (const added of confined.switches) add(added);
    warnings.push(...confined.warnings);
  }
  const unloading = unloadingOf(block);
  if (unloading) add(unloading, true);
  return warnings;
}

function warnOfNodalLoads(stage: Stage): string[] {
  const nodal = processesOf(stage).find(
    ({ module, parameters }) =>
      /_LOAD|FACE_PRESSURE/.test(String(parameters.variable_name)) &&
      !/condition|entit/.test(module),
  );
  if (!nodal) return [];
  const { variable_name, model_part_name } = nodal.parameters;
  return [
    `${variable_name} is set on the nodes of ${model_part_name}, so the new conditions take it too where they share those nodes.`,
  ];
}

async function addTo(cases: Cases, draft: Draft, { stage: name, replace, ...condition }: Request) {
  const { kind, model_part } = condition;
  const replaced = replace === undefined ? undefined : takeOut(draft, replace, name);
  const stage = stageOf(draft.document, name);
  for (const part of [model_part, condition.to ?? model_part])
    refuseUnknownPart(draft, stage, part);
  checkRequest(condition, stage);
  const mesh = await consultMesh(cases, draft, stage, condition, replaced?.record?.carrier);
  const carrier = mesh?.carrier ? `${rootOf(model_part)}.${mesh.carrier}` : model_part;
  const units = new CaseUnits(draft.settings, [draft.document, ...draft.inspected.materials]);
  const start = numberAt(stage.settings, 'problem_data', 'start_time') ?? 0;
  const setting: Setting = {
    ...solverOf(stage, model_part),
    condition:
      kind === 'initial_temperature' ? { ...condition, interval: [start, start] } : condition,
    units,
    carrier,
    facts() {
      if (mesh) return mesh.facts;
      throw invalid(
        condition,
        `needs the mesh of ${model_part}`,
        'case_describe tells why it cannot be read.',
      );
    },
  };
  const sharers = (mesh?.sharers ?? []).map((path) =>
    [rootOf(model_part), path].filter(Boolean).join('.'),
  );
  const notes = mesh?.notes ?? [];
  const derive = DERIVED[kind];
  let placed: Placed[];
  if (derive) {
    if (kind === 'tie') setting.facts();
    placed = derive(setting);
    draft.records.push({
      parameters_file: draft.inspected.parameters_file,
      stage: name ?? null,
      request: condition,
      processes: placed.map(({ block }) => block.Parameters),
      carrier: carrier === model_part ? undefined : pathOf(carrier),
      basis: mesh ? basisOf(kind, mesh.facts) : [],
    });
  } else if (kind === 'convection' || kind === 'radiation') {
    const [document, process] = ambientProcess(stage, setting, sharers.splice(0));
    [draft.document, placed] = [document, [process]];
  } else {
    if (kind === 'fix_rotation') needRotations(setting);
    placed = [
      conditionProcess({ ...inCaseUnits(condition, units, setting.space), model_part: carrier }),
    ];
  }
  placed = placed.map(({ list, block }) => ({ list: condition.process_list ?? list, block }));

  const isFirst = goesFirst(draft, condition, name);
  const warnings = placed.flatMap((process) => insert(draft, stage, process, isFirst));
  if (kind === 'radiation') {
    const [document, changes] = readyForRadiation(
      stageOf(draft.document, name),
      name ?? undefined,
      model_part,
    );
    draft.document = document;
    notes.push(...changes);
  }
  const hasPressure = placed[0]?.block.Parameters.variable_name === 'POSITIVE_FACE_PRESSURE';
  const { analysis_type, solver_type } = setting.solver;
  if (
    hasPressure &&
    analysis_type === 'linear' &&
    /^(static|dynamic)$/i.test(String(solver_type))
  ) {
    if (derive) {
      const { path } = solverOf(stage, model_part);
      draft.document = draft.document.with([...path, 'analysis_type'], 'non_linear');
      notes.push(`The analysis is now non_linear. ${PRESSURE_STIFFNESS}`);
    } else if (units.system === 'mm-N-t-s') {
      warnings.push(`${PRESSURE_STIFFNESS} Use the kind pressure.`);
    }
  }
  draft.settings = units.settingsToKeep();
  const overwritten = checkLoadIntervals(draft.document).filter(
    ({ type }) => type === 'ReplacedLoad',
  );
  warnings.push(
    ...overwritten.slice(-3).map(({ message, hint }) => `${message} ${hint}`),
    ...(mesh?.warnings ?? []),
  );
  for (const other of sharers.filter((part) => !`${model_part}.`.startsWith(`${part}.`))) {
    warnings.push(
      `Where ${model_part} shares conditions with ${other}, this load replaces the one there.`,
    );
  }
  const [main] = placed;
  if (mesh?.notes.length && draft.meshEdit?.need.needs && draft.meshEdit.need.needs !== 'face') {
    warnings.push(...warnOfNodalLoads(stage));
  } else if (main && !derive) {
    const process = { module: String(main.block.python_module), parameters: main.block.Parameters };
    const ignored = ignoredLoad(process, draft.inspected.parts, setting.space);
    if (ignored) warnings.push(`${ignored.message} ${ignored.hint}`);
  }
  return { process_list: main?.list ?? '', added: main?.block ?? {}, notes, warnings };
}

/** Adds a condition's processes to a parameter file, and keeps the rest of its text. */
export function addCondition(cases: Cases, location: CaseLocation, request: Request, actor: Actor) {
  return editConditions(cases, location, actor, (draft) => addTo(cases, draft, request));
}

export function removeCondition(
  cases: Cases,
  location: CaseLocation,
  { id, stage }: { id: string; stage?: string | null },
  actor: Actor,
) {
  return editConditions(cases, location, actor, async (draft) => {
    const { request, record } = takeOut(draft, id, stage);
    const root = rootOf(request.model_part);
    const located = locatePart(draft.inspected, stageOf(draft.document, stage), root);
    if (located && record?.carrier) {
      draft.meshEdit = {
        file: located.file,
        need: { ...located.query, rivals: [], drop: record.carrier },
      };
    }
    return { removed: { kind: request.kind, model_part: request.model_part } };
  });
}
