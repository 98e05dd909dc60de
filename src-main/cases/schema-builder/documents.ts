import type { Catalog } from '../../kratos/catalog/catalog';
import type { Law } from '../../kratos/catalog/types';
import { isDescribed, objectOf, offering, reference, type Schema } from './keys';
import { processSchema } from './processes';
import type { Scope } from './scope';
import { linearSolverSchema, solverSchema } from './solvers';

const DRAFT = 'http://json-schema.org/draft-07/schema#';
const NUMBER = { type: 'number' };
const TEXT = { type: 'string' };

const processLists = {
  type: 'object',
  additionalProperties: { type: 'array', items: reference('process') },
};

const STAGE = {
  analysis_stage: TEXT,
  problem_data: objectOf({
    problem_name: TEXT,
    parallel_type: TEXT,
    start_time: NUMBER,
    end_time: NUMBER,
    echo_level: NUMBER,
  }),
  modelers: { type: 'array' },
  solver_settings: reference('solver'),
  processes: processLists,
  output_processes: processLists,
};

const MULTI_STAGE = {
  orchestrator: objectOf({
    name: { examples: ['Orchestrators.KratosMultiphysics.SequentialOrchestrator'] },
    settings: objectOf({
      echo_level: NUMBER,
      execution_list: { items: TEXT },
      stage_checkpoints: {},
    }),
  }),
  stages: {
    type: 'object',
    additionalProperties: objectOf({
      stage_preprocess: {},
      stage_settings: reference('stage'),
      stage_postprocess: {},
    }),
  },
};

export async function parametersSchema(catalog: Catalog, scope: Scope): Promise<Schema> {
  const [{ variables }, solver, linear_solver, process] = await Promise.all([
    catalog.components(scope.applications),
    solverSchema(catalog, scope),
    linearSolverSchema(catalog, scope),
    processSchema(catalog, scope),
  ]);
  return {
    $schema: DRAFT,
    ...objectOf({ ...STAGE, ...MULTI_STAGE }),
    definitions: {
      stage: objectOf(STAGE),
      solver,
      linear_solver,
      process,
      part: { examples: scope.parts },
      variable: scope.full ? { examples: [...variables.keys()] } : {},
    },
  };
}

function describeLaw({ application, dimension, strain_size }: Law): string {
  const facts = [dimension && `${dimension}D`, strain_size && `strain size ${strain_size}`];
  return [...facts.filter(Boolean), application].join(', ');
}

export async function materialsSchema(catalog: Catalog, scope: Scope): Promise<Schema> {
  const { laws, variables } = await catalog.components(scope.applications);
  const offered = [...laws.values()].filter(
    ({ application }) =>
      scope.full ||
      (application !== 'ConstitutiveLawsApplication' && scope.applications.includes(application)),
  );
  const names = [...variables.keys()].filter((name) => scope.full || isDescribed(name));
  const material = objectOf({
    model_part_name: { type: 'string', examples: scope.parts },
    properties_id: { type: 'integer' },
    Material: objectOf({
      constitutive_law: objectOf({
        name: offering(offered.map((law) => [law.name, describeLaw(law)])),
      }),
      Variables: objectOf(Object.fromEntries(names.map((name) => [name, {}]))),
      Tables: {},
    }),
  });
  return { $schema: DRAFT, ...objectOf({ properties: { type: 'array', items: material } }) };
}
