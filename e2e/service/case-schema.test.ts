import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { useService } from '../support/fixtures';
import { SHARED_CASES, SHARED_CASES_FOLDER } from '../support/reference-cases';
import { readJson, REPOSITORY, tempFolder } from '../support/service';

const workbench = useService();
const TEMPLATES = readJson(REPOSITORY, 'templates/registry.json');

const readDocument = (...parts) => parse(readFileSync(path.join(...parts), 'utf8'));
const schemaFor = async (args) => (await workbench.agent.call('get_case_schema', args)).schema;

function underlined(schema, document) {
  const validate = new Ajv({
    strict: false,
    allErrors: true,
    inlineRefs: false,
    code: { optimize: false },
  }).compile(schema);
  validate(document);
  return (validate.errors ?? [])
    .filter(({ keyword }) => keyword !== 'if')
    .map(
      ({ instancePath, params }) => `${instancePath} ${params.additionalProperty ?? params.type}`,
    );
}

async function create(template) {
  const directory = tempFolder();
  await workbench.agent.call('create_project', { directory, template, create_demo_mesh: true });
  return directory;
}

async function expectNothingUnderlined(case_dir, parameters_file = 'ProjectParameters.json') {
  const parameters = readDocument(case_dir, parameters_file);
  expect(underlined(await schemaFor({ case_dir, parameters_file }), parameters)).toEqual([]);
  const materials = await schemaFor({ case_dir, parameters_file, file: 'materials' });
  for (const [, name] of JSON.stringify(parameters).matchAll(/"materials_filename":"([^"]+)"/g)) {
    expect(underlined(materials, readDocument(case_dir, name))).toEqual([]);
  }
}

test.each(TEMPLATES)('underlines nothing in the template %s', async (template) => {
  await expectNothingUnderlined(await create(template));
});

describe.runIf(existsSync(SHARED_CASES_FOLDER))(
  "underlines nothing in other people's cases",
  () => {
    test.each(SHARED_CASES)('$folder $parametersFile', async ({ folder, parametersFile }) => {
      await expectNothingUnderlined(path.join(SHARED_CASES_FOLDER, folder), parametersFile);
    });
  },
);

test('the full schema follows the choices in a document, in any stage', async () => {
  const case_dir = await create('structural_static');
  const schema = await schemaFor({ case_dir, full: true });
  const parameters = readDocument(case_dir, 'ProjectParameters.json');
  expect(underlined(schema, parameters)).toEqual([]);

  Object.assign(parameters.solver_settings, {
    rayleigh_alpha: 1,
    max_iteration: '10',
    line_search: false,
    linear_solver_settings: { solver_type: 'amgcl', tolerence: 1e-9 },
  });
  parameters.processes = {
    loads: [
      {
        python_module: 'assign_vector_by_direction_process',
        kratos_module: 'KratosMultiphysics',
        Parameters: { modulus: '2*t', directon: [] },
      },
      { python_module: 'my_process', Parameters: { anything: 1 } },
    ],
  };
  const always = [
    '/solver_settings/max_iteration number',
    '/solver_settings/linear_solver_settings tolerence',
    '/processes/loads/0/Parameters directon',
  ];
  expect(underlined(schema, parameters).sort()).toEqual(
    [...always, '/solver_settings rayleigh_alpha'].sort(),
  );
  parameters.solver_settings.solver_type = 'dynamic';
  const staged = { orchestrator: {}, stages: { one: { stage_settings: parameters } } };
  expect(underlined(schema, staged).sort()).toEqual(
    always.map((found) => `/stages/one/stage_settings${found}`).sort(),
  );

  const { part, variable, process } = schema.definitions;
  expect(part.examples).toContain('Structure.right');
  expect(variable.examples).toContain('VON_MISES_STRESS');
  expect(process.defaultSnippets.map(({ label }) => label)).toContain('vtk_output_process');
  expect(JSON.stringify(process.defaultSnippets)).not.toMatch(/please_specify/i);
  expect(JSON.stringify(await schemaFor({ case_dir, file: 'materials' }))).toContain(
    'LinearElastic3DLaw',
  );
  expect(JSON.stringify(await schemaFor({ case_dir })).length).toBeLessThan(25_000);
});

test('describes a solver without a case', async () => {
  const { schema } = await workbench.agent.call('get_case_schema', {
    solver_type: 'FractionalStep',
  });
  const solver_settings = {
    solver_type: 'fractional_step',
    predictor_corrector: true,
    rotation_dofs: true,
  };
  expect(underlined(schema, { solver_settings })).toEqual(['/solver_settings rotation_dofs']);
  const thermal = await schemaFor({ analysis_type: 'thermal' });
  const steady = { solver_settings: { solver_type: 'stationary', rotation_dofs: true } };
  expect(underlined(thermal, steady)).toEqual(['/solver_settings rotation_dofs']);
});
