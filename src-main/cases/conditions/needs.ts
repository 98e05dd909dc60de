// What a request must look like, and what it needs of the mesh.
import { ignoredLoad } from '../checks';
import type { Stage } from '../editing/parameters-file';
import { processesOf } from '../editing/processes';
import { refuseOutOfPlane } from '../load-intervals';
import type { CaseParts } from '../parts';
import type { ProcessEntry } from '../references';
import { AMBIENT_MODULE } from './ambient';
import { pathOf, rootOf, solverOf } from './context';
import { LOAD_BY_DIMENSION } from './derived-kinds';
import type { MeshNeed } from './mesh-needs';
import { conditionProcess, invalid } from './plain-kinds';
import { DERIVED_KINDS, type Condition, type ConditionKind } from './schema';

type Argument = keyof Condition;

const DIRECTED: Argument[] = ['value', 'modulus', 'direction', 'interval'];
const TAKES: Record<(typeof DERIVED_KINDS)[number], Argument[]> = {
  clamp: ['interval'],
  total_force: DIRECTED,
  moment: DIRECTED,
  pressure: ['value', 'interval'],
  tie: ['to', 'components'],
  convection: ['value', 'ambient_temperature'],
  radiation: ['value', 'ambient_temperature'],
  total_heat_flow: ['value', 'interval'],
  initial_temperature: ['value'],
  no_slip: ['interval'],
  slip: [],
  inlet_speed: ['value', 'interval'],
  inlet_flow_rate: ['value', 'interval'],
};
const ALWAYS: Argument[] = ['kind', 'model_part', 'process_list'];
const PLAIN: Argument[] = [...DIRECTED, 'variable', 'components'];

const isDerived = (kind: ConditionKind): kind is keyof typeof TAKES => kind in TAKES;

export function checkRequest(condition: Condition, stage: Stage): void {
  const { kind, interval } = condition;
  const takes = isDerived(kind) ? TAKES[kind] : PLAIN;
  const isAlwaysOn = interval[0] === 0 && interval[1] === 'End';
  const given = Object.entries(condition).filter(
    ([key, value]) => value !== undefined && !(key === 'interval' && isAlwaysOn),
  );
  const [unused] = given.find(([key]) => ![...ALWAYS, ...takes].includes(key as Argument)) ?? [];
  if (unused)
    throw invalid(
      condition,
      `takes no ${unused}`,
      `It takes: ${['model_part', ...takes].join(', ')}.`,
    );
  if (interval[1] !== 'End' && interval[1] < interval[0]) {
    throw invalid(condition, 'has an interval that ends before it starts', 'Give [start, end].');
  }
  const isZero = (one: unknown) => !one || /^0(\.0*)?\s*\p{L}*$/u.test(String(one));
  const vector = [condition.direction ?? condition.value]
    .flat()
    .map((one) => (isZero(one) ? 0 : 1));
  const turns = ['moment', 'fix_rotation'].includes(kind) || condition.variable === 'ROTATION';
  if (!turns) return refuseOutOfPlane(stage.settings, { value: vector });
  if (solverOf(stage, condition.model_part).space === 2 && (vector[0] || vector[1])) {
    throw invalid(condition, 'can only be about z in a 2D case', 'Make x and y zero.');
  }
}

function tieNeed(condition: Condition, stage: Stage, isThermal: boolean, supports: string[]) {
  const { solver, space } = solverOf(stage, condition.model_part);
  const { to, components } = condition;
  if (to !== undefined && rootOf(to) !== rootOf(condition.model_part)) {
    throw invalid(
      condition,
      'joins parts of one model part',
      `Name a part of ${rootOf(condition.model_part)}.`,
    );
  }
  const axes = [...new Set(components ?? 'xyz')].filter((axis) => space === 3 || axis !== 'z');
  if (axes.length === 0) throw invalid(condition, 'has no z in a 2D case', 'Tie x, y or both.');
  const turns = solver.rotation_dofs === true && to !== undefined && !components;
  const rotations = turns ? [...(space === 3 ? 'XYZ' : 'Z')].map((axis) => `ROTATION_${axis}`) : [];
  const moves = [...axes.map((axis) => `DISPLACEMENT_${axis.toUpperCase()}`), ...rotations];
  return { to: to && pathOf(to), variables: isThermal ? ['TEMPERATURE'] : moves, supports };
}

/** Undefined where the mesh has no bearing. */
export function needOf(
  condition: Condition,
  stage: Stage,
  parts: CaseParts,
  physics?: string | null,
) {
  const { kind, model_part } = condition;
  const { space } = solverOf(stage, model_part);
  const partsWhere = (test: (process: ProcessEntry) => boolean) =>
    processesOf(stage)
      .filter(
        (process) =>
          test(process) &&
          rootOf(String(process.parameters.model_part_name)) === rootOf(model_part),
      )
      .map(({ parameters }) => pathOf(String(parameters.model_part_name)));
  const setting = (variable: RegExp) =>
    partsWhere(({ parameters }) => variable.test(String(parameters.variable_name)));
  const need = (more: Partial<MeshNeed>) => ({ rivals: [], ...more });
  if (kind === 'tie') {
    if (physics === 'fluid')
      throw invalid(condition, 'is for structures and heat', 'Weld the nodes instead.');
    return need({
      tie: tieNeed(condition, stage, physics === 'thermal', setting(/^(DISPLACEMENT|TEMPERATURE)/)),
    });
  }
  if (kind === 'total_force')
    return need({ needs: 'load', rivals: setting(/^(POINT|LINE|SURFACE)_LOAD/) });
  if (kind === 'moment')
    return need({ needs: 'moment', dimension: 0, rivals: setting(/^POINT_MOMENT/) });
  if (kind === 'pressure')
    return need({
      needs: 'pressure',
      dimension: space - 1,
      rivals: setting(/^(POSITIVE_FACE|(LINE|SURFACE)_LOAD)/),
    });
  if (kind === 'convection' || kind === 'radiation') {
    return need({ needs: 'face', rivals: partsWhere(({ module }) => module === AMBIENT_MODULE) });
  }
  if (kind === 'total_heat_flow' || kind === 'surface_heat_flux') {
    return need({ needs: 'face', rivals: setting(/^FACE_HEAT_FLUX$/) });
  }
  if (kind === 'slip') return need({ needs: 'face' });
  if (kind === 'inlet_speed' || kind === 'inlet_flow_rate' || kind === 'fix_rotation')
    return need({});
  if (!kind.endsWith('_load')) return undefined;
  const { python_module: module, Parameters: parameters } = conditionProcess(condition).block;
  const dimension =
    kind === 'pressure_load' ? space - 1 : LOAD_BY_DIMENSION.indexOf(parameters.variable_name);
  if (ignoredLoad({ module, parameters }, parts)) return need({ needs: 'load', dimension });
  const rivals = setting(new RegExp(`^${parameters.variable_name}$`));
  return rivals.length > 0 ? need({ rivals }) : undefined;
}
