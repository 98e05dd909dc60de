// One fault each: [name, change, type, the end of its pointer, what it says, options].
// `isSilent`: Kratos runs it to the end. `hasFix`: a fix is offered, which must clear it.
const support = (p) => p.processes.constraints_process_list[0];
const vtk = (p) => p.output_processes.vtk_output[0].Parameters;
const material = (m) => m.properties[0].Material;
const [hasFix, isSilent, isWarning] = [true, true, true];

function rename(object, from, to) {
  object[to] = object[from];
  delete object[from];
}

// prettier-ignore
export const STRUCTURAL_FAULTS = [
  ['a misspelt block', (p) => rename(p, 'output_processes', 'output_proceses'), 'UnknownKey', '/output_proceses', /mean output_processes/, { hasFix, isSilent }],
  ['a key that nothing reads', (p) => (p.author = 'me'), 'UnknownKey', '/author', /ignores/, { hasFix, isWarning }],
  ['a misspelt required key', (p) => rename(p.problem_data, 'end_time', 'endtime'), 'UnknownKey', '/endtime', /mean end_time/, { hasFix }],
  ['a missing key', (p) => delete p.problem_data.parallel_type, 'MissingKey', '/parallel_type', /OpenMP/, { hasFix }],
  ['no time step', (p) => delete p.solver_settings.time_stepping, 'MissingKey', '/time_step', /time_stepping/],
  ['a number in quotes', (p) => (p.solver_settings.max_iteration = '10'), 'WrongType', '/max_iteration', /Write 10/, { hasFix }],
  ['1 for true', (p) => (p.solver_settings.compute_reactions = 1), 'WrongType', '/compute_reactions', /Write true/, { hasFix }],
  ['a nested key', (p) => (p.solver_settings.builder_and_solver_settings = { type: 'block', advanced_setings: {} }), 'UnknownKey', '/advanced_setings', /mean advanced_settings/, { hasFix }],
  ['a key of a linear solver', (p) => (p.solver_settings.linear_solver_settings = { solver_type: 'amgcl', tolerence: 1e-9 }), 'UnknownKey', '/tolerence', /mean tolerance/, { hasFix }],
  ['a solver type', (p) => (p.solver_settings.solver_type = 'statik'), 'UnknownSolverType', '/solver_type', /mean static/i, { hasFix }],
  ['an analysis type', (p) => (p.solver_settings.analysis_type = 'nonlinear'), 'UnknownValue', '/analysis_type', /mean non_linear/, { hasFix }],
  ['an analysis module', (p) => (p.analysis_stage = p.analysis_stage.replace('s_analysis', '_analysis')), 'UnknownAnalysis', '/analysis_stage', /structural_mechanics_analysis\?/, { hasFix }],
  ['a process module', (p) => (support(p).python_module = 'assign_vector_varable_process'), 'UnknownProcess', '/python_module', /mean assign_vector_variable_process/, { hasFix }],
  ['a process without its package', (p) => delete support(p).kratos_module, 'UnknownProcess', '/python_module', /Set kratos_module/, { hasFix }],
  ['a missing process of the case', (p) => p.processes.list_other_processes.push({ python_module: 'my_spring', Parameters: {} }), 'UnknownProcess', '/python_module', /no file my_spring\.py/],
  ['a variable', (p) => (support(p).Parameters.variable_name = 'DISPLACMENT'), 'UnknownVariable', '/variable_name', /mean DISPLACEMENT\?/, { hasFix }],
  ['two components', (p) => (support(p).Parameters.value = [0, 0]), 'WrongType', '/value', /three/],
  ['an interval', (p) => (support(p).Parameters.interval = [0, 'end']), 'WrongType', '/interval', /"End"/, { hasFix }],
  ['a root', (p) => (support(p).Parameters.model_part_name = 'Structur.left'), 'UnknownPart', '/model_part_name', /mean Structure\.left\?/, { hasFix }],
  ['an output variable', (p) => (vtk(p).nodal_solution_step_data_variables = ['REACTIONS']), 'UnknownVariable', '_variables/0', /mean REACTION\?/, { hasFix, isSilent }],
  ['a file format', (p) => (vtk(p).file_format = 'asci'), 'UnknownValue', '/file_format', /mean ascii/, { hasFix }],
  ['a restart file', (p) => Object.assign(p.solver_settings.model_import_settings, { input_type: 'rest', restart_load_file_label: '3' }), 'NotFound', '_label', /mesh__restart_files.mesh_3\.rest/],
  ['the part of a material', (_, m) => (m.properties[0].model_part_name = 'Structure.domian'), 'UnknownPart', '/0/model_part_name', /mean Structure\.domain\?/, { hasFix }],
  ['a material variable', (_, m) => rename(material(m).Variables, 'DENSITY', 'DENSTY'), 'UnknownVariable', '/DENSTY', /mean DENSITY\?/, { hasFix }],
  ['a material value in quotes', (_, m) => (material(m).Variables.YOUNG_MODULUS = '2e11'), 'WrongType', '/YOUNG_MODULUS', /a number/, { hasFix }],
  ['a part with two materials', (_, m) => m.properties.push({ ...m.properties[0], properties_id: 2 }), 'RepeatedMaterial', '/1/model_part_name', /twice/],
];

// prettier-ignore
export const THERMAL_FAULTS = [
  ['an element', (p) => (p.solver_settings.element_replace_settings.element_name = 'LaplaceanElement'), 'UnknownElement', '/element_name', /mean LaplacianElement\?/, { hasFix }],
  ['a whole number', (_, m) => (material(m).Variables.CONDUCTIVITY = 16), 'WrongType', '/CONDUCTIVITY', /16\.0/, { hasFix }],
];

// prettier-ignore
export const FLUID_FAULTS = [
  ['a skin part', (p) => (p.solver_settings.skin_parts[0] += 't'), 'UnknownPart', '/skin_parts/0', /Did you mean/, { hasFix }],
  ['a key of the formulation', (p) => (p.solver_settings.formulation.dynamic_taus = 1), 'UnknownKey', '/dynamic_taus', /dynamic_tau\?/, { hasFix }],
];
