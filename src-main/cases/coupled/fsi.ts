// A 2D channel whose floor is an elastic block.
import { z } from 'zod';
import type { JsonObject } from '../../platform/json';
import { fillTemplate } from '../templates/placeholders';
import { templateFile } from '../templates/registry';
import type { CasePlan } from './plan';

const positive = (usual: number) => z.number().positive().default(usual);
const divisions = z.array(z.int().positive()).length(2).nullish();

export const fsiRequest = z.object({
  length: positive(2),
  fluid_height: positive(1),
  wall_thickness: positive(0.4),
  fluid_divisions: divisions.describe('Along and across; [30, 12] by default'),
  wall_divisions: divisions.describe('[20, 4] by default'),
  inlet_velocity: z.number().default(1).describe('The peak of a parabola'),
  ramp_time: positive(1),
  end_time: positive(2),
  time_step: positive(0.1),
  fluid_density: positive(1),
  fluid_viscosity: positive(1).describe('Dynamic'),
  young_modulus: positive(200),
  poisson_ratio: z.number().gt(-1).lt(0.5).default(0.3),
  dynamic_structure: z.boolean().default(false),
  wall_density: positive(1),
  accelerator: z
    .enum([
      'MVQN_recursive',
      'MVQN',
      'Relaxation',
      'constant_relaxation',
      'MVQN_randomized_SVD',
      'IBQN_MVQN',
      'IBQN_MVQN_randomized_SVD',
    ])
    .default('MVQN_recursive'),
  coupling_tolerance: positive(1e-6).describe('Of the interface displacement: a length'),
  max_coupling_iterations: z.int().min(2).default(25),
  output_interval: z.int().positive().default(5).describe('In steps'),
});

type FsiRequest = z.infer<typeof fsiRequest>;

export const FSI_INTERFACE = {
  fluid: 'FluidModelPart.Interface',
  structure: 'Structure.Interface',
};

const RISKY_DAMPING = 0.15;
const RISKY_REYNOLDS = 200;
const COARSE_TOLERANCE = 0.01;

/** Of the pressure that drives a steady flow through the channel. */
function inletPressure(request: FsiRequest): number {
  const { fluid_viscosity, inlet_velocity, length, fluid_height } = request;
  return (8 * fluid_viscosity * Math.abs(inlet_velocity) * length) / fluid_height ** 2;
}

function warningsFor(request: FsiRequest): string[] {
  const { length, fluid_height, wall_thickness, fluid_viscosity, young_modulus } = request;
  const warnings: string[] = [];
  const damping =
    (wall_thickness * fluid_viscosity * length ** 2) /
    (young_modulus * fluid_height ** 3 * request.time_step);
  if (damping > RISKY_DAMPING) {
    warnings.push(
      `The wall is soft for this fluid: thickness·viscosity·length²/(E·height³·time_step) is ${damping.toPrecision(2)}, ` +
        'and the coupling diverges unless it is far below 1. Stiffen the wall or take longer steps.',
    );
  }
  const reynolds =
    (request.fluid_density * Math.abs(request.inlet_velocity) * fluid_height) / fluid_viscosity;
  if (reynolds > RISKY_REYNOLDS) {
    warnings.push(
      `The Reynolds number is ${Math.round(reynolds)}. The fluid's inertia may make the coupling ` +
        'oscillate, even with a stiff wall.',
    );
  }
  if (request.accelerator === 'IBQN_MVQN_randomized_SVD') {
    warnings.push('In Kratos 10.4 this accelerator often ends in NaN. IBQN_MVQN does not.');
  }
  const sag = (inletPressure(request) * wall_thickness) / young_modulus;
  if (sag > 0 && request.coupling_tolerance > COARSE_TOLERANCE * sag) {
    warnings.push(
      `The wall moves by about ${sag.toPrecision(1)}, and coupling_tolerance is a length. ` +
        `Set it below ${(COARSE_TOLERANCE * sag).toPrecision(1)}, or steps may end before the two sides agree.`,
    );
  }
  return warnings;
}

export function planFsi(request: FsiRequest): CasePlan {
  const { length, fluid_height: height, wall_thickness, accelerator } = request;
  const inflow = `(${(4 * request.inlet_velocity) / height ** 2})*y*(${height}-y)`;
  const tuning = accelerator === 'MVQN_recursive' ? { w_0: 0.825, buffer_size: 5 } : {};
  const documents = fillTemplate(templateFile('coupled', 'fsi-channel.json'), {
    ...request,
    structure_solver: request.dynamic_structure ? 'Dynamic' : 'Static',
    // A force. The last coupling iterations start so near balance that no relative drop is left.
    wall_residual: Number((1e-12 * request.young_modulus * wall_thickness).toPrecision(1)),
    accelerator_settings: { solver_type: accelerator, ...tuning },
    full_inflow: inflow,
    rising_inflow: `${inflow}*0.5*(1-cos(pi*t/${request.ramp_time}))`,
  }) as JsonObject;
  return {
    documents,
    units: 'SI',
    meshes: {
      'fluid.mdpa': {
        kind: 'rectangle',
        size: [length, height],
        divisions: request.fluid_divisions ?? [30, 12],
        triangles: true,
        elementName: 'Element2D3N',
        conditionName: 'WallCondition2D2N',
        renamed: { bottom: 'Interface' },
      },
      'structure.mdpa': {
        kind: 'rectangle',
        size: [length, wall_thickness],
        divisions: request.wall_divisions ?? [20, 4],
        elementName: 'TotalLagrangianElement2D4N',
        conditionName: 'LineLoadCondition2D2N',
        origin: [0, -wall_thickness],
        renamed: { top: 'Interface' },
      },
    },
    warnings: warningsFor(request),
  };
}
