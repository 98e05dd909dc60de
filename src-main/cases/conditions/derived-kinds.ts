// The kinds whose processes are worked out from the mesh, the materials and the solver.
import type { JsonObject } from '../../platform/json';
import { classNameOf } from '../python-names';
import type { CaseUnits } from '../quantities/case-units';
import type { Dimension } from '../quantities/dimensions';
import { scaled, variesInSpace, type Value } from '../quantities/formula-values';
import { isPlanar } from './basis';
import { unit } from './integration';
import type { PartFacts } from './part-facts';
import { invalid } from './plain-kinds';
import type { Condition, ConditionKind } from './schema';

export const LOAD_BY_DIMENSION = ['POINT_LOAD', 'LINE_LOAD', 'SURFACE_LOAD'];
const HAS_ROTATIONS = /Beam|Shell(?!.*Sprism)|SpringDamper/;
// A part counts as flat while its normals nearly all agree.
const FLAT = 0.999;

export interface Setting {
  condition: Condition;
  units: CaseUnits;
  solver: JsonObject;
  space: number;
  /** With the root. */
  carrier: string;
  facts: () => PartFacts;
}

export interface Placed {
  list: string;
  block: JsonObject & { Parameters: JsonObject };
}

export function stockProcess(module: string, Parameters: JsonObject, application?: string) {
  const kratos_module = ['KratosMultiphysics', ...(application ? [application] : [])].join('.');
  return { python_module: module, kratos_module, process_name: classNameOf(module), Parameters };
}

export function dimensionOfKind(kind: ConditionKind, space: number): Dimension | undefined {
  const dimensions: Partial<Record<ConditionKind, Dimension>> = {
    total_force: 'force',
    pressure: 'pressure',
    moment: 'moment',
    convection: 'film_coefficient',
    radiation: 'number',
    initial_temperature: 'temperature',
    inlet_speed: 'velocity',
    // A plane flow or heat model has no depth, so its totals are per depth.
    total_heat_flow: space === 2 ? 'power_per_length' : 'power',
    inlet_flow_rate: space === 2 ? 'area_per_time' : 'flow_rate',
  };
  return dimensions[kind];
}

function scalarOf({ condition, units, space }: Setting): Value {
  const { kind, value } = condition;
  if (value === undefined || Array.isArray(value)) {
    throw invalid(condition, 'takes one quantity as value', 'Give a number, or one with its unit.');
  }
  return units.value(value, dimensionOfKind(kind, space));
}

function vectorOf({
  condition,
  units,
  space,
}: Pick<Setting, 'condition' | 'units' | 'space'>): Value[] {
  const { kind, value, modulus, direction } = condition;
  const convert = (given: Value) => units.value(given, dimensionOfKind(kind, space));
  if (Array.isArray(value) && modulus === undefined && !direction) {
    return [0, 1, 2].map((axis) => convert(value[axis] ?? 0));
  }
  if (value === undefined && modulus !== undefined && direction?.some(Boolean)) {
    return unit([...direction, 0].slice(0, 3)).map((share) => scaled(convert(modulus), share));
  }
  const hint = 'For example, modulus: "5 kN", direction: [0, -1, 0].';
  throw invalid(
    condition,
    'takes a vector as value, or a modulus and a direction that is not zero',
    hint,
  );
}

function perMeasure({ condition, facts }: Setting, total: Value, measure: number): Value {
  if (variesInSpace(total)) {
    throw invalid(
      condition,
      'is a total, which cannot vary with x, y or z',
      'Use a kind that is per area.',
    );
  }
  refuseAxisymmetric(condition, facts());
  if (measure > 0) return scaled(total, 1 / measure);
  throw invalid(
    condition,
    'needs faces, edges or points',
    'Name a part of the boundary, not a body.',
  );
}

function refuseAxisymmetric(condition: Condition, { elements }: PartFacts): void {
  if (!elements.some((name) => name.startsWith('Axisym'))) return;
  throw invalid(
    condition,
    'is not for axisymmetric models',
    'Use line_load, pressure_load or surface_heat_flux.',
  );
}

export function needFaces({ condition, facts, space }: Setting): PartFacts {
  if (facts().dimension === space - 1) return facts();
  const sides = space === 2 ? 'edges' : 'faces';
  throw invalid(
    condition,
    `needs a part of ${sides}`,
    'Make one with mdpa_create_part_from_selection.',
  );
}

function hasRotations({ solver, facts }: Setting): boolean {
  return solver.rotation_dofs === true && facts().elements.some((name) => HAS_ROTATIONS.test(name));
}

export function needRotations(setting: Setting): void {
  if (hasRotations(setting)) return;
  const hint =
    'Only beams and shells have them, with "rotation_dofs": true. On a solid, use forces.';
  throw invalid(setting.condition, 'needs nodes that have rotations', hint);
}

function assign(
  { condition, carrier }: Setting,
  list: string,
  module: string,
  variable: string,
  rest: JsonObject,
): Placed {
  const Parameters = {
    model_part_name: carrier,
    variable_name: variable,
    interval: condition.interval,
    ...rest,
  };
  return {
    list: `${list}_process_list`,
    block: stockProcess(`assign_${module}_process`, Parameters),
  };
}

function fix(setting: Setting, list: string, variable: string, value: Value[] = [0, 0, 0]) {
  return assign(setting, list, 'vector_variable', variable, {
    constrained: [true, true, true],
    value,
  });
}

function spreadLoad(setting: Setting, variable: string): Placed[] {
  const value = vectorOf(setting).map((total) =>
    perMeasure(setting, total, setting.facts().measure),
  );
  return [assign(setting, 'loads', 'vector_variable_to_conditions', variable, { value })];
}

function inlet(setting: Setting): Placed[] {
  const { measure, areaVector } = needFaces(setting);
  const across = Math.hypot(...areaVector);
  if (across < FLAT * measure) {
    throw invalid(
      setting.condition,
      'needs a flat part',
      'Give inlet_velocity a formula for each component.',
    );
  }
  const given = scalarOf(setting);
  const speed =
    setting.condition.kind === 'inlet_speed' ? given : perMeasure(setting, given, across);
  const value = unit(areaVector).map((outward) => scaled(speed, -outward));
  return [fix(setting, 'boundary_conditions', 'VELOCITY', value)];
}

export const DERIVED: Partial<Record<ConditionKind, (setting: Setting) => Placed[]>> = {
  clamp(setting) {
    const turns = setting.solver.rotation_dofs === true;
    const variables = turns ? ['DISPLACEMENT', 'ROTATION'] : ['DISPLACEMENT'];
    return variables.map((variable) => fix(setting, 'constraints', variable));
  },
  total_force: (setting) => spreadLoad(setting, LOAD_BY_DIMENSION[setting.facts().dimension]),
  moment(setting) {
    needRotations(setting);
    if (setting.facts().dimension === 0) return spreadLoad(setting, 'POINT_MOMENT');
    throw invalid(
      setting.condition,
      'needs a part of points',
      'Kratos has moments on points only.',
    );
  },
  pressure(setting) {
    const { thicknesses, areaVector, dimension } = needFaces(setting);
    refuseAxisymmetric(setting.condition, setting.facts());
    if (thicknesses.length !== 1) {
      throw invalid(setting.condition, 'needs one thickness', 'Use a part for each thickness.');
    }
    // The stiffness that Kratos adds for a pressure is wrong, and spoils a linear solve.
    if (isPlanar(setting.facts()) && setting.solver.analysis_type === 'linear') {
      const value = unit(areaVector).map((outward) =>
        scaled(scalarOf(setting), -outward * thicknesses[0]),
      );
      return [
        assign(setting, 'loads', 'vector_variable_to_conditions', LOAD_BY_DIMENSION[dimension], {
          value,
        }),
      ];
    }
    // On a plane model Kratos takes a pull per length, whatever the thickness.
    const value = scaled(scalarOf(setting), setting.space === 2 ? -thicknesses[0] : 1);
    return [
      assign(setting, 'loads', 'scalar_variable_to_conditions', 'POSITIVE_FACE_PRESSURE', {
        value,
      }),
    ];
  },
  total_heat_flow(setting) {
    const value = perMeasure(setting, scalarOf(setting), needFaces(setting).measure);
    return [
      assign(setting, 'fluxes', 'scalar_variable', 'FACE_HEAT_FLUX', { constrained: false, value }),
    ];
  },
  initial_temperature(setting) {
    const rest = { constrained: false, value: scalarOf(setting) };
    return [assign(setting, 'initial_conditions', 'scalar_variable', 'TEMPERATURE', rest)];
  },
  no_slip: (setting) => [fix(setting, 'boundary_conditions', 'VELOCITY')],
  slip(setting) {
    needFaces(setting);
    const Parameters = { model_part_name: setting.carrier };
    const block = stockProcess('apply_slip_process', Parameters, 'FluidDynamicsApplication');
    return [{ list: 'boundary_conditions_process_list', block }];
  },
  inlet_speed: inlet,
  inlet_flow_rate: inlet,
  tie: () => [],
};
