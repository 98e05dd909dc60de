import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { probe, runToEnd, useService } from '../support/fixtures';
import { readJson, tempFolder } from '../support/service';

const workbench = useService();

/** A loaded strip whose parameters have a comment, and calls that name them. */
async function strip() {
  const { agent } = workbench;
  const directory = tempFolder();
  await agent.call('create_project', {
    directory,
    template: 'structural_static',
    create_demo_mesh: true,
  });
  const parameters_file = path.join(directory, 'ProjectParameters.json');
  const call = (tool, args) => agent.call(tool, { parameters_file, ...args });
  const text = () => readFileSync(parameters_file, 'utf8');
  const load = { model_part: 'Structure.right', modulus: 1e6, direction: [0, -1, 0] };
  await call('add_boundary_condition', { kind: 'line_load', ...load });
  writeFileSync(parameters_file, text().replace('"Static",', '"Static", // my note'));
  await call('project_get_setting');
  return {
    directory,
    parameters_file,
    call,
    text,
    refusal: (tool, args) => agent.refusal(tool, { parameters_file, ...args }),
    get: async (pointer) => (await call('project_get_setting', { pointer })).value,
    tip: async () =>
      (await probe(agent, await runToEnd(agent, directory), 'DISPLACEMENT', [1, 0, 0]))[1],
  };
}

test('settings are set, appended and deleted, and the text returns to what it was', async () => {
  const { call, refusal, text } = await strip();
  const before = text();
  const pointer = '/solver_settings/auxiliary_variables_list';
  await call('project_set_setting', { pointer: `${pointer}/-`, value: 'TEMPERATURE' });
  const set = await call('project_set_setting', { pointer: `${pointer}/0`, value: 'PRESSURE' });
  expect(set.previous).toBe('TEMPERATURE');
  expect(await call('project_get_setting', { pointer })).toMatchObject({
    pointer,
    value: ['PRESSURE'],
  });
  expect((await call('project_delete_setting', { pointer })).removed).toEqual(['PRESSURE']);
  expect(text()).toBe(before);

  const misspelt = { pointer: '/problem_data/end_tim', value: 2, create: false };
  expect((await refusal('project_set_setting', misspelt)).hint).toContain('Did you mean end_time');
  for (const bad of [
    'problem_data',
    '/problem_data/end_time/x',
    '/processes/loads_process_list/7',
  ]) {
    expect((await refusal('project_set_setting', { pointer: bad, value: 1 })).status).toBe(422);
  }
  expect((await refusal('project_get_setting', { stage: 'one' })).type).toBe('UnknownStage');
  expect(text()).toBe(before);
});

test('processes are updated, added and removed, and the answer follows', async () => {
  const { call, refusal, tip, text } = await strip();
  const first = await tip();
  await call('project_update_process', {
    variable_name: 'LINE_LOAD',
    parameters: { modulus: 2e6 },
  });
  expect((await tip()) / first).toBeCloseTo(2, 3);

  const added = await call('project_add_process', {
    python_module: 'assign_vector_variable_process',
    process_list: 'constraints_process_list',
    position: 0,
    parameters: {
      model_part_name: 'Structure.right',
      variable_name: 'DISPLACEMENT',
      value: [0, 0.5, 0],
    },
  });
  expect(added).toMatchObject({ section: 'processes', index: 0 });
  expect(await tip()).toBe(0.5);

  const both = { variable_name: 'DISPLACEMENT' };
  expect((await refusal('project_remove_process', both)).type).toBe('AmbiguousProcess');
  expect((await call('project_remove_process', { ...both, all_matches: true })).removed_count).toBe(
    2,
  );
  const { processes } = await call('project_list_processes');
  expect(processes.map(({ list }) => list)).toEqual(['loads_process_list', 'vtk_output']);
  expect(text()).toContain('// my note');
});

test('every serial linear solver preset gives the same answer', async () => {
  const { call, get, tip } = await strip();
  const direct = await tip();
  const presets = await workbench.agent.call('list_linear_solver_presets');
  for (const [name, { parallelism, settings }] of Object.entries(presets)) {
    if (parallelism !== 'serial') continue;
    await call('project_update_solver', { linear_solver_preset: name });
    expect(await get('/solver_settings/linear_solver_settings')).toEqual(settings);
    expect((await tip()) / direct, name).toBeCloseTo(1, 6);
  }
  await call('project_update_solver', { time_step: 0.5, end_time: 2, mesh_file: 'other.mdpa' });
  expect(await get('')).toMatchObject({
    problem_data: { end_time: 2 },
    solver_settings: {
      time_stepping: { time_step: 0.5 },
      model_import_settings: { input_filename: 'other' },
    },
  });
});

test('added output is written, with stresses that are not zero', async () => {
  const { call, refusal, tip, directory } = await strip();
  const variables = ['DISPLACEMENT', 'VON_MISES_STRESS'];
  expect((await refusal('add_output_process', { variables })).message).toContain('already writes');
  await call('add_output_process', { variables, output_path: 'stress' });
  await call('add_output_process', { format: 'json' });
  await call('add_output_process', { format: 'point', position: [1, 0, 0] });
  const uy = await tip();

  const file = path.join(directory, 'stress/Structure_0_1.vtk');
  const stress = { file, variable: 'VON_MISES_STRESS', point: [0, 0, 0] };
  expect((await workbench.agent.call('results_probe', stress)).value).toBeGreaterThan(1e6);
  expect(readJson(directory, 'results.json').NODE_11.DISPLACEMENT_Y[0]).toBeCloseTo(uy, 10);
  const row = readFileSync(path.join(directory, 'point_output.dat'), 'utf8').match(/^1.*/m)[0];
  expect(Number(row.split(/\s+/)[2])).toBeCloseTo(uy, 8);
});

test('edits of several files are previewed, then made and undone as one', async () => {
  const { agent } = workbench;
  const { directory, parameters_file, text } = await strip();
  const before = text();
  const materials = path.join(directory, 'Materials.json');
  const edits = [
    { op: 'move', file: parameters_file, pointer: '/problem_data/echo_level', to: '/echo' },
    { op: 'remove', file: materials, pointer: '/properties/0/Material/Tables' },
  ];
  const { texts } = await agent.call('project_preview_edits', { edits });
  expect(text()).toBe(before);
  await agent.call('project_apply_edits', { edits });
  expect(text()).toBe(texts[parameters_file]);
  expect(readJson(materials).properties[0].Material.Tables).toBeUndefined();
  await agent.call('history_undo');
  expect(text()).toBe(before);
  expect(readJson(materials).properties[0].Material.Tables).toEqual({});
});

test('a case is explained, and survives a graph, whose links count', async () => {
  const { agent } = workbench;
  const { call, get, text, directory, parameters_file } = await strip();
  expect(await call('explain_project_parameters')).toMatchObject({
    kind: 'single_stage',
    analysis_type: 'structural',
    solver: { solver_type: 'Static' },
    processes: [{ model_parts: ['Structure.left'] }, { modulus: 1e6 }],
  });

  const graph_file = path.join(directory, 'graph.json');
  const { graph } = await call('export_case_to_flowgraph', { output_file: graph_file });
  expect((await agent.call('import_flowgraph_to_case', { graph_file })).parameters).toEqual(
    await get(''),
  );

  const load = graph.nodes.find(({ properties }) => properties._list === 'loads_process_list');
  graph.links = graph.links.filter((link) => link[3] !== load.id);
  writeFileSync(graph_file, JSON.stringify(graph));
  const rewired = await agent.call('import_flowgraph_to_case', {
    graph_file,
    output_file: parameters_file,
  });
  expect(rewired.warnings).toEqual([expect.stringContaining(`node ${load.id}`)]);
  expect(await get('/processes/loads_process_list')).toEqual([]);
  expect(text()).toContain('// my note');
});

test('stages survive a graph, and a process can be wired to another stage', async () => {
  const { agent } = workbench;
  const { get, directory } = await strip();
  const stage_settings = await get('');
  const parameters = {
    orchestrator: {
      name: 'Orchestrators.KratosMultiphysics.SequentialOrchestrator',
      settings: { execution_list: ['b', 'a'], stage_checkpoints: false },
    },
    stages: { a: { stage_preprocess: { operations: [] }, stage_settings }, b: { stage_settings } },
  };
  const parameters_file = path.join(directory, 'Stages.json');
  const graph_file = path.join(directory, 'graph.json');
  writeFileSync(parameters_file, JSON.stringify(parameters));
  const { graph } = await agent.call('export_case_to_flowgraph', { parameters_file });
  expect(existsSync(graph_file)).toBe(false);
  const imported = async () => {
    writeFileSync(graph_file, JSON.stringify(graph));
    return (await agent.call('import_flowgraph_to_case', { graph_file })).parameters;
  };
  expect(await imported()).toEqual(parameters);

  const find = (stage, key, value) =>
    graph.nodes.find(({ properties }) => properties._stage === stage && properties[key] === value)
      .id;
  const link = graph.links.find((one) => one[3] === find('a', '_list', 'loads_process_list'));
  link[1] = find('b', '_role', 'solver_settings');
  const loads = ({ stage_settings: own }) => own.processes.loads_process_list.length;
  expect(Object.values((await imported()).stages).map(loads)).toEqual([0, 2]);
  const explained = await agent.call('explain_project_parameters', { parameters_file });
  expect(explained).toMatchObject({
    kind: 'multi_stage',
    execution_list: ['b', 'a'],
    num_stages: 2,
  });
});
