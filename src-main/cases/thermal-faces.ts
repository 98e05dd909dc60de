// Kratos keeps a surface flux on nodes, so every face that shares one of them takes in heat too:
// half an element's worth all around the part, which can double the answer on a slender body.
// An unloaded face adds nothing else, so such faces are switched off with a stock process.

import { objectsIn, stringAt, type JsonObject, type JsonPath } from '../platform/json';
import type { JsonDocument } from './json-document';
import { processesIn, type ProcessEntry } from './references';
import type { Problem } from './schema';

const SWITCH_MODULE = 'assign_flag_process';
const SWITCH_HELP =
  'Keeps a surface flux off neighbouring faces. Switch on each part with a heat load.';
const SINGLE_THERMAL_SOLVER = /^(stationary|transient)$/i;

function partOf({ parameters }: ProcessEntry): string {
  return stringAt(parameters, 'model_part_name') ?? '';
}

function loadsFaces({ module, parameters }: ProcessEntry): boolean {
  return module === 'apply_thermal_face_process' || parameters.variable_name === 'FACE_HEAT_FLUX';
}

function isSwitch({ module, parameters }: ProcessEntry): boolean {
  const isOnConditions = [parameters.entities].flat().includes('conditions');
  return module === SWITCH_MODULE && parameters.flag_name === 'ACTIVE' && isOnConditions;
}

/** Undefined if no switch reaches the part. The last one wins, as in Kratos. */
function isSwitchedOn(part: string, processes: ProcessEntry[]): boolean | undefined {
  const reaches = (process: ProcessEntry) => `${part}.`.startsWith(`${partOf(process)}.`);
  const last = processes.filter(isSwitch).findLast(reaches);
  return last && last.parameters.value !== false;
}

function faceSwitch(model_part_name: string, value: boolean) {
  return {
    python_module: SWITCH_MODULE,
    kratos_module: 'KratosMultiphysics',
    ...(!value && { help: SWITCH_HELP }),
    Parameters: { model_part_name, flag_name: 'ACTIVE', value, entities: ['conditions'] },
  };
}

function setsFaceProperties(materials: JsonDocument[]): boolean {
  const hasOne = ([object]: [JsonObject, JsonPath]) =>
    'CONVECTION_COEFFICIENT' in object || 'EMISSIVITY' in object;
  return materials.some(({ value }) => [...objectsIn(value)].some(hasOne));
}

/** The switches that confine a document's surface fluxes to their parts, and what spill remains. */
export function confineFluxes(document: JsonDocument, materials: JsonDocument[]) {
  const processes = processesIn(document);
  const parts = [...new Set(processes.filter(loadsFaces).map(partOf))];
  const root = stringAt(document.value, 'solver_settings', 'model_part_name');
  const solverType = stringAt(document.value, 'solver_settings', 'solver_type') ?? '';
  const canConfine =
    root && SINGLE_THERMAL_SOLVER.test(solverType) && !setsFaceProperties(materials);
  const spill =
    'Kratos keeps a surface flux on nodes, so it spills half an element onto any adjoining face ' +
    `that ${canConfine ? 'has a heat load of its own' : 'has a condition'}. Refine the mesh there.`;
  if (!canConfine) return { switches: [], warnings: [spill] };

  const isFirst = isSwitchedOn(root, processes) === undefined;
  const toSwitchOn = parts.filter((part) => isFirst || !isSwitchedOn(part, processes));
  return {
    switches: [
      ...(isFirst ? [faceSwitch(root, false)] : []),
      ...toSwitchOn.map((part) => faceSwitch(part, true)),
    ],
    warnings: parts.length > 1 ? [spill] : [],
  };
}

/** The switches that serve nothing once a part has lost its heat load. */
export function needlessSwitches(document: JsonDocument, part: string): ProcessEntry[] {
  const processes = processesIn(document);
  const switches = processes.filter(isSwitch);
  const loads = processes.filter(loadsFaces);
  if (!switches.some(({ block }) => block.help === SWITCH_HELP)) return [];
  if (!loads.some(({ parameters }) => parameters.variable_name === 'FACE_HEAT_FLUX'))
    return switches;
  if (loads.some((load) => partOf(load) === part)) return [];
  return switches.filter((one) => partOf(one) === part && one.parameters.value === true);
}

export function checkSwitchedOffLoads(document: JsonDocument): Problem[] {
  const processes = processesIn(document);
  return processes
    .filter((process) => loadsFaces(process) && isSwitchedOn(partOf(process), processes) === false)
    .map((process) => ({
      severity: 'error',
      type: 'IgnoredLoad',
      message: `The heat load on ${partOf(process)} would be ignored: its faces are switched off.`,
      hint: `After the ${SWITCH_MODULE} that does so, add one for this part with "value": true.`,
      ...document.place(process.at),
    }));
}
