import { z } from 'zod';
import { pathArgument } from '../../platform/arguments';
import { defineCommand, type Actor } from '../../platform/command';
import type { Compute } from '../../platform/compute-process';
import { DEFAULT_PARAMETERS_FILE } from '../case-folder';
import type { Cases } from '../cases';
import { unitSystemSchema } from '../../platform/unit-systems';
import { reportOf, reportSchema } from '../validation/report';
import { couplingOrder, planCosim } from './cosim';
import { cosimRequest } from './cosim-schema';
import { FSI_INTERFACE, fsiRequest, planFsi } from './fsi';
import { multistageRequest, planMultistage, stageNames } from './multistage';
import { writePlan, type CasePlan, type Destination } from './plan';
import { remeshingProcessCommand } from './remeshing';
import type { CoupledTasks } from './tasks';

const destination = z.object({
  directory: pathArgument,
  units: unitSystemSchema.optional().describe('Of the plain numbers'),
  overwrite: z.boolean().default(false).describe('Replace files that you have not read'),
});

const createdSchema = z.object({
  case_dir: z.string(),
  created: z.array(z.string()),
  required_applications: z.array(z.string()),
  validation: reportSchema,
  warnings: z.array(z.string()).describe('Risks in what was asked for'),
  next_steps: z.array(z.string()),
});

const CREATES = { toolset: 'cases', effect: 'destructive', approval: 'diff' } as const;
const RUN = 'Run it with run_simulation.';
const READ_ITERATIONS = "get_job_events gives each step's coupling_iterations.";

export function coupledCommands(cases: Cases, compute: Compute<CoupledTasks>) {
  async function create(plan: CasePlan, given: Destination, actor: Actor) {
    const case_dir = given.directory;
    const created = await writePlan(plan, given, cases.services, compute, actor);
    const location = await cases.locate(
      { case_dir, parameters_file: DEFAULT_PARAMETERS_FILE },
      actor,
      'read',
    );
    const { problems, requiredApplications } = await cases.validate(location);
    return {
      case_dir,
      created,
      required_applications: requiredApplications,
      validation: reportOf(problems, case_dir),
      warnings: plan.warnings,
    };
  }

  const multistage = defineCommand({
    name: 'create_multistage_project',
    description:
      'Write a case that runs several templates in turn. Stages with one model part share its mesh ' +
      'and state. They have supports but no loads.',
    ...CREATES,
    input: destination.extend(multistageRequest.shape),
    output: createdSchema.extend({ execution_list: z.array(z.string()) }),
    paths: ['directory'],
    async handler(input, { actor }) {
      const plan = planMultistage(input, input.units);
      const meshStep = 'Make the meshes that validation lists with mdpa_create_structured_mesh.';
      return {
        ...(await create(plan, input, actor)),
        execution_list: stageNames(input),
        next_steps: [
          ...(input.create_demo_mesh ? [] : [meshStep]),
          'Add loads with add_boundary_condition and stage. A load stays on in later stages until one sets it again.',
          RUN,
        ],
      };
    },
  });

  const cosim = defineCommand({
    name: 'create_cosim_project',
    description:
      'Write a CoSimulation: solvers that exchange data in every step. Return reactions with ' +
      'swap_sign and, if mapped, use_transpose.',
    ...CREATES,
    input: destination.extend(cosimRequest.shape),
    output: createdSchema.extend({ coupling_order: z.array(z.string()) }),
    paths: ['directory'],
    handler: async (input, { actor }) => ({
      ...(await create(planCosim(input), input, actor)),
      coupling_order: couplingOrder(input),
      next_steps: [RUN, READ_ITERATIONS],
    }),
  });

  const fsi = defineCommand({
    name: 'create_fsi_project',
    description:
      'Write a fluid-structure case with both its meshes: a 2D channel whose floor is an elastic block.',
    ...CREATES,
    input: destination.extend(fsiRequest.shape),
    output: createdSchema.extend({
      interface: z.object({ fluid: z.string(), structure: z.string() }),
    }),
    paths: ['directory'],
    handler: async (input, { actor }) => ({
      ...(await create(planFsi(input), input, actor)),
      interface: FSI_INTERFACE,
      next_steps: [RUN, READ_ITERATIONS],
    }),
  });

  return [multistage, cosim, fsi, remeshingProcessCommand(cases)] as const;
}
