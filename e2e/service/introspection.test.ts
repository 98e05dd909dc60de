import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { probe, runToEnd, useService } from '../support/fixtures';
import { tempFolder } from '../support/service';

const STRUCTURAL = 'StructuralMechanicsApplication';

describe('from wheels alone', () => {
  const modules = tempFolder('modules');
  writeFileSync(path.join(modules, 'custom.py'), 'open(__file__ + ".ran", "w")');
  const workbench = useService({ env: { PYTHONPATH: modules } });
  const call = (tool, args) => workbench.agent.call(tool, args);
  const refusal = (tool, args) => workbench.agent.refusal(tool, args);

  test('lists applications, elements, conditions and laws', async () => {
    const { applications, num_source } = await call('kratos_list_applications');
    expect(applications).toContainEqual({ name: STRUCTURAL, compiled: true, has_wheel: true });
    expect(num_source).toBe(0);

    const { elements } = await call('kratos_list_elements', {
      name_filter: 'smalldisplacementelement3d8n',
    });
    expect(elements).toContainEqual({
      name: 'SmallDisplacementElement3D8N',
      application: STRUCTURAL,
      compiled: true,
    });
    expect(elements.filter(({ name }) => !name.includes('SmallDisplacementElement3D8N'))).toEqual(
      [],
    );

    const core = await call('kratos_list_conditions', { application: 'core', limit: 2 });
    expect(core).toMatchObject({ truncated: true, next_offset: 2 });
    const rest = await call('kratos_list_conditions', { application: 'core', offset: 2 });
    expect(rest.conditions).toHaveLength(core.count - 2);
    expect(rest.conditions.map(({ name }) => name)).toContain('SurfaceCondition3D3N');

    const { constitutive_laws } = await call('kratos_list_constitutive_laws', {
      application: STRUCTURAL,
    });
    const sizes = Object.fromEntries(
      constitutive_laws.map((law) => [law.name, [law.dimension, law.strain_size]]),
    );
    expect(sizes).toMatchObject({
      LinearElastic3DLaw: [3, 6],
      LinearElasticPlaneStress2DLaw: [2, 3],
      LinearElasticAxisym2DLaw: [2, 4],
    });

    const misspelt = await refusal('kratos_list_elements', {
      application: 'StructuralMechanicApplication',
    });
    expect(misspelt.hint).toContain(`Did you mean ${STRUCTURAL}?`);
    expect((await refusal('kratos_list_elements', { application: 'Iga' })).hint).toContain(
      'kratos_install',
    );
  });

  test('knows variables, and the wheel of one that is not installed', async () => {
    const vectors = await call('kratos_list_variables', {
      type_filter: 'array_1d_3',
      name_filter: 'line_load',
    });
    expect(vectors.array_1d_3).toContain('LINE_LOAD');
    expect(vectors.double).toBeUndefined();
    const names = ['DISPLACEMENT_X', 'CAUCHY_STRESS_TENSOR', 'TEMPERATUR', 'MP_DISPLACEMENT'];
    expect(await call('kratos_get_variable_info', { names })).toMatchObject({
      DISPLACEMENT_X: { exists: true, type: 'double', component_of: 'DISPLACEMENT' },
      CAUCHY_STRESS_TENSOR: { type: 'matrix' },
      TEMPERATUR: { exists: false, similar: expect.arrayContaining(['TEMPERATURE']) },
      MP_DISPLACEMENT: { exists: false, application: 'MPMApplication' },
    });
  });

  test('resolves solvers as their wrappers do, with nested defaults', async () => {
    const { structural } = await call('kratos_list_solvers', { analysis_type: 'structural' });
    expect(structural.solver_types.Static).toMatch(/structural_mechanics_static_solver$/);
    expect(structural.solver_types.explicit_dynamic).toMatch(/explicit_dynamic_solver$/);

    const defaults = (analysis_type, solver_type, solver_settings) =>
      call('kratos_get_solver_defaults', { analysis_type, solver_type, solver_settings });
    expect(await defaults('structural', 'Dynamic')).toMatchObject({
      solver_type: 'Dynamic',
      scheme_type: 'bossak',
    });
    expect(await defaults('fluid', 'LowMach')).toMatchObject({ solver_type: 'low_mach' });
    const coupled = await defaults('fsi', 'partitioned', {
      structure_solver_settings: {
        solver_type: 'static',
        linear_solver_settings: { solver_type: 'amgcl' },
      },
      fluid_solver_settings: { solver_type: 'monolithic', formulation: { element_type: 'fic' } },
    });
    expect(coupled.structure_solver_settings.linear_solver_settings.smoother_type).toBe('ilu0');
    expect(coupled.fluid_solver_settings.formulation).toHaveProperty('beta');

    const unknown = await refusal('kratos_get_solver_defaults', {
      analysis_type: 'thermal',
      solver_type: 'stationery',
    });
    expect(unknown.hint).toContain('Did you mean stationary?');
  });

  test('never imports a module that stands in for a solver or a process', async () => {
    const solver_settings = { structure_solver_settings: { solver_type: 'custom' } };
    const found = await call('kratos_get_solver_defaults', {
      analysis_type: 'fsi',
      solver_type: 'partitioned',
      solver_settings,
    });
    expect(found.structure_solver_settings).toEqual({});
    expect((await refusal('kratos_get_process_defaults', { python_module: 'custom' })).type).toBe(
      'UnknownProcess',
    );
    expect(existsSync(path.join(modules, 'custom.py.ran'))).toBe(false);
  });

  test('describes processes, also those that validate in C++', async () => {
    const vtk = await call('kratos_get_process_defaults', { python_module: 'vtk_output_process' });
    expect(vtk).toMatchObject({
      complete: true,
      default_settings: { output_control_type: 'step' },
      param_types: { write_ids: 'bool', nodal_solution_step_data_variables: 'array' },
      also_accepted: expect.arrayContaining(['output_frequency', 'folder_name']),
    });
    const { processes } = await call('kratos_list_processes', {
      application: 'FluidDynamicsApplication',
      name_filter: 'apply_inlet',
      with_defaults: true,
    });
    expect(processes).toMatchObject([
      { module: 'apply_inlet_process', param_types: { model_part_name: 'string' } },
    ]);
    const absent = await refusal('kratos_get_process_defaults', {
      python_module: 'assign_gravity_to_material_point_process',
    });
    expect(absent.message).toContain('MPMApplication');
  });

  test('adds processes that run with their defaults, and warns of what will not', async () => {
    const directory = tempFolder();
    await call('create_project', {
      directory,
      template: 'thermal_stationary',
      create_demo_mesh: true,
    });
    const parameters_file = path.join(directory, 'ProjectParameters.json');
    const add = (python_module, parameters) =>
      call('project_add_process', { parameters_file, python_module, parameters });
    const right = { model_part_name: 'ThermalModelPart.right' };

    const fixed = await add('assign_scalar_variable_process', {
      ...right,
      variable_name: 'TEMPERATURE',
      value: 20,
    });
    expect(fixed).toMatchObject({ warnings: [], added: { Parameters: { constrained: true } } });
    expect(fixed.added.Parameters).not.toHaveProperty('help');
    await add('vtk_output_process', { ...right, folder_name: 'edge' });
    await add('vtu_output_process', { ...right, output_path: 'edge_vtu' });
    const job = await runToEnd(workbench.agent, directory);
    expect(job.state).toBe('succeeded');
    expect(await probe(workbench.agent, job, 'TEMPERATURE', [0.5, 0, 0])).toBeCloseTo(60, 4);
    expect(
      ['edge', 'edge_vtu'].filter((name) => existsSync(path.join(directory, name))),
    ).toHaveLength(2);

    const face = await add('apply_thermal_face_process', { ...right, emisivity: 1 });
    expect(face.added.kratos_module).toBe('KratosMultiphysics.ConvectionDiffusionApplication');
    expect(face.warnings).toEqual([expect.stringContaining('Did you mean emissivity?')]);
    const bare = await add('assign_vector_by_direction_process', right);
    expect(JSON.stringify(bare.added)).not.toMatch(/specify/i);
    expect(bare.warnings).toHaveLength(3);

    const misspelt = await refusal('project_add_process', {
      parameters_file,
      python_module: 'vtk_ouput_process',
    });
    expect(misspelt.hint).toContain('Did you mean vtk_output_process?');
    writeFileSync(path.join(directory, 'mine.py'), 'open(__file__ + ".ran", "w")');
    expect((await add('mine', { a: 1 })).added).toEqual({
      python_module: 'mine',
      process_name: 'Mine',
      Parameters: { a: 1 },
    });
    expect(existsSync(path.join(directory, 'mine.py.ran'))).toBe(false);
  });
});

describe('with a source tree', () => {
  const root = tempFolder('source');
  const files = {
    'kratos/sources/kratos_application.cpp': 'KRATOS_REGISTER_ELEMENT("Element2D3N", mElement)',
    'applications/ToyApplication/python_scripts/toy_process.py': '',
    'applications/ToyApplication/toy_application.cpp': [
      'KRATOS_INFO("") << "see http://example /*"; KRATOS_REGISTER_ELEMENT("ToyElement2D3N", mToy);',
      '// KRATOS_REGISTER_ELEMENT("ToyRetired", mOld)',
      '/* KRATOS_REGISTER_ELEMENT("ToyDraft", mDraft)',
      '   KRATOS_REGISTER_CONDITION("ToyDraft", mDraft) */',
      'KRATOS_REGISTER_CONDITION( // the load',
      '\t"ToyLoad2D2N",',
      '\tmLoad)',
      'KRATOS_REGISTER_CONSTITUTIVE_LAW ("ToyLaw", mLaw);',
    ].join('\r\n'),
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), text);
  }
  const workbench = useService({ env: { KRATOS_SOURCE: root } });

  test('adds what it declares, flagged as not compiled', async () => {
    const { call } = workbench.agent;
    const toy = { application: 'ToyApplication', compiled: false };
    const expected = {
      elements: 'ToyElement2D3N',
      conditions: 'ToyLoad2D2N',
      constitutive_laws: 'ToyLaw',
    };
    for (const [key, name] of Object.entries(expected)) {
      expect((await call(`kratos_list_${key}`, { application: 'Toy' }))[key]).toEqual([
        { name, ...toy },
      ]);
    }
    const { elements } = await call('kratos_list_elements', {
      application: 'Core',
      name_filter: 'Element2D3N',
    });
    expect(elements.filter(({ name }) => name === 'Element2D3N')).toMatchObject([
      { compiled: true },
    ]);
    expect((await call('kratos_list_processes', { name_filter: 'toy' })).processes).toMatchObject([
      { module: 'toy_process', ...toy },
    ]);
    expect((await call('kratos_list_applications')).num_source).toBe(1);
  });
});
