// A case's conditions in an engineer's terms, with what their glyphs need.
import { numberAt, stringAt, toPointer } from '../../platform/json';
import type { CaseSettings } from '../case-settings';
import type { InspectedCase, InspectionServices } from '../inspect-case';
import { CaseUnits } from '../quantities/case-units';
import { hasUnits } from '../quantities/convert';
import { dimensionOf } from '../quantities/dimensions';
import { evaluate, scaled, type Value } from '../quantities/formula-values';
import { solverOf } from './context';
import { dimensionOfKind } from './derived-kinds';
import type { Found } from './find';
import { unit } from './integration';
import type { PartFacts } from './part-facts';
import type { CaseCondition, ConditionKind } from './schema';
import { conditionsByStage, consultPart, isStale } from './stale';

const WORDING: Record<ConditionKind, [CaseCondition['role'], string]> = {
  clamp: ['support', 'Clamp'],
  fix_displacement: ['support', 'Support'],
  prescribed_displacement: ['support', 'Prescribed displacement'],
  fix_rotation: ['support', 'Fixed rotation'],
  fix_scalar: ['support', 'Fixed'],
  fix_vector: ['support', 'Fixed'],
  total_force: ['load', 'Total force'],
  point_load: ['load', 'Force on each point'],
  line_load: ['load', 'Force per length'],
  surface_load: ['load', 'Force per area'],
  pressure: ['load', 'Pressure'],
  pressure_load: ['load', 'Face pressure'],
  moment: ['load', 'Moment'],
  self_weight: ['load', 'Self weight'],
  assign_scalar: ['load', 'Set'],
  assign_vector: ['load', 'Set'],
  tie: ['tie', 'Tie'],
  fix_temperature: ['heat', 'Fixed temperature'],
  surface_heat_flux: ['heat', 'Heat flux'],
  total_heat_flow: ['heat', 'Total heat flow'],
  volume_heat_source: ['heat', 'Heat source'],
  convection: ['heat', 'Convection'],
  radiation: ['heat', 'Radiation'],
  initial_temperature: ['initial', 'Initial temperature'],
  inlet_velocity: ['inlet', 'Inlet velocity'],
  inlet_speed: ['inlet', 'Inlet speed'],
  inlet_flow_rate: ['inlet', 'Inlet flow rate'],
  outlet_pressure: ['outlet', 'Outlet pressure'],
  fix_velocity: ['wall', 'Fixed velocity'],
  no_slip: ['wall', 'No-slip wall'],
  slip: ['wall', 'Slip wall'],
};
const AXES = ['x', 'y', 'z'];
// A ramp is zero at the start and a whole wave at the end, so several times are tried.
const TIME_SHARES = [1, 0.23, 0.61];

const variableOf = ({ processes }: Found) =>
  stringAt(processes[0]?.parameters, 'variable_name') ?? '';

function valuesOf(found: Found, units: CaseUnits, space: number): CaseCondition['values'] {
  const { kind, value, modulus, ambient_temperature } = found.request;
  const isPerLength = kind === 'pressure_load' && space === 2;
  const variable = kind === 'outlet_pressure' ? 'PRESSURE' : variableOf(found);
  const dimension = isPerLength
    ? 'force_per_length'
    : (dimensionOfKind(kind, space) ?? dimensionOf(variable));
  const entry = (name: string, given: Value | null | undefined, of = dimension) =>
    given === null || given === undefined
      ? []
      : [{ name, value: given, unit: hasUnits(given) ? '' : units.unit(of) }];
  return [
    ...(Array.isArray(value)
      ? value
          .slice(0, kind === 'moment' || kind === 'fix_rotation' ? 3 : space)
          .flatMap((one, axis) => entry(AXES[axis], one))
      : entry('value', value)),
    ...entry('modulus', modulus),
    ...entry('ambient', ambient_temperature, 'temperature'),
  ];
}

function fixedOf(found: Found, space: number): string[] {
  const { kind, value, components } = found.request;
  const moves = AXES.slice(0, space);
  const turns = (space === 2 ? ['z'] : AXES).map((axis) => `r${axis}`);
  if (kind === 'clamp') return found.processes.length > 1 ? [...moves, ...turns] : moves;
  if (kind === 'tie') return components ?? moves;
  if (!/displacement|rotation|velocity|no_slip|inlet/.test(kind)) return [];
  const isHeld = (name: string) =>
    !Array.isArray(value) || value[AXES.indexOf(name.slice(-1))] !== null;
  return (kind === 'fix_rotation' ? turns : moves).filter(isHeld);
}

/** What its process sets: a vector, or an amount along the outward normal. */
function actionOf(found: Found, space: number): { vector?: Value[]; outward?: Value } {
  const { kind, modulus, direction, value: asked } = found.request;
  const parameters = found.processes[0]?.parameters ?? {};
  const value = found.record ? (parameters.value as typeof asked) : asked;
  if (Array.isArray(value)) return { vector: AXES.map((_, axis) => value[axis] ?? 0) };
  if (modulus !== undefined && direction) {
    return { vector: unit([...direction, 0].slice(0, 3)).map((share) => scaled(modulus, share)) };
  }
  if (kind === 'convection' || kind === 'radiation' || kind === 'outlet_pressure')
    return { outward: 1 };
  const amount = value ?? modulus;
  if (amount === undefined) return {};
  if (typeof parameters.direction === 'string') {
    return { outward: scaled(amount, parameters.direction.includes('inwards') ? -1 : 1) };
  }
  const variable = variableOf(found);
  if (variable === 'FACE_HEAT_FLUX') return { outward: scaled(amount, -1) };
  if (!variable.endsWith('FACE_PRESSURE')) return {};
  return { outward: scaled(amount, variable.startsWith('POSITIVE') === (space === 2) ? 1 : -1) };
}

function resultantOf(
  found: Found,
  action: ReturnType<typeof actionOf>,
  facts?: PartFacts,
): number[] | null {
  const { vector, outward } = action;
  const variable = variableOf(found);
  const numbers = vector?.every((one) => typeof one === 'number') ? vector : undefined;
  if (found.request.kind === 'total_force' && !found.record) return numbers ?? null;
  if (!facts || facts.elements.some((name) => name.startsWith('Axisym'))) return null;
  // Conditions that share a node with the part take some of a nodal load.
  if (!/condition/.test(found.processes[0]?.module ?? '') && facts.dimension > 0) return null;
  const { measure, areaVector } = facts.loaded;
  if (typeof outward === 'number' && variable.endsWith('FACE_PRESSURE')) {
    return areaVector.map((area) => outward * area + 0);
  }
  const fits = variable.startsWith(
    ['POINT_LOAD', 'LINE_LOAD', 'SURFACE_LOAD', '-'][facts.dimension],
  );
  return numbers && fits ? numbers.map((one) => one * measure) : null;
}

function summaryOf({ request }: Found, values: CaseCondition['values'], fixed: string[]): string {
  if (request.kind === 'tie')
    return request.to ? `to ${request.to}` : `${fixed.join(', ')} move as one`;
  if (fixed.length > 0 && values.every(({ value }) => value === 0))
    return `${fixed.join(', ')} fixed`;
  const texts = values.map(({ name, value, unit: symbol }) => {
    const amount = typeof value === 'number' ? Number(value.toPrecision(6)) : value;
    return `${['value', 'modulus'].includes(name) ? '' : name} ${amount} ${symbol}`.trim();
  });
  return texts.join(', ') + (request.direction ? ` along (${request.direction.join(', ')})` : '');
}

export async function listConditions(
  inspected: InspectedCase,
  services: InspectionServices,
  samples: number,
  given?: CaseSettings,
) {
  const { settings, stages } = await conditionsByStage(inspected, given);
  const units = new CaseUnits(settings, [...inspected.settings, ...inspected.materials]);
  const conditions: CaseCondition[] = [];
  for (const { name, stage, found } of stages) {
    for (const one of found) {
      const { kind, model_part, interval, variable } = one.request;
      const { space } = solverOf(stage, model_part);
      const part = await consultPart(inspected, stage, one, services, samples);
      const action = actionOf(one, space);
      const end =
        interval[1] === 'End'
          ? (numberAt(stage.settings, 'problem_data', 'end_time') ?? 1)
          : interval[1];
      const directionAt = (point: number[], normal: number[]) => {
        const vectors = TIME_SHARES.map((share) => {
          const at = (value: Value) =>
            evaluate(value, point, interval[0] + share * (end - interval[0]));
          return action.vector?.map(at) ?? normal.map((along) => along * at(action.outward ?? 0));
        });
        return unit(
          vectors.reduce((most, next) =>
            Math.hypot(...next) > 1e6 * Math.hypot(...most) ? next : most,
          ),
        );
      };
      const [values, fixed] = [valuesOf(one, units, space), fixedOf(one, space)];
      const [role, label] = WORDING[kind];
      const sample = part?.sample;
      conditions.push({
        id: one.id,
        kind,
        role,
        label: variable ? `${label} ${variable}` : label,
        model_part,
        stage: name,
        values,
        summary: summaryOf(one, values, fixed),
        fixed,
        resultant: resultantOf(one, action, part?.facts),
        interval,
        arguments: one.isExact
          ? { ...one.request, ...(kind === 'initial_temperature' && { interval: [0, 'End'] }) }
          : null,
        stale: isStale(one, part?.facts),
        ...stage.document.place(one.processes[0]?.at ?? stage.at),
        pointers: one.processes.map(({ at }) => toPointer(at)),
        glyphs: sample
          ? {
              ...sample,
              directions: sample.points.map((point, at) => directionAt(point, sample.normals[at])),
            }
          : null,
      });
    }
  }
  return { units: units.system, temperature: units.scale, conditions };
}
