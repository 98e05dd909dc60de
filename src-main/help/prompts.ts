import type { Prompt } from '../platform/guidance';

const CASE_DIR = { name: 'case_dir', description: 'The folder of the case', required: true };
const ANY_CASE = {
  name: 'case',
  description: "A case's folder or a preset; by default the open case",
};

const RUN =
  'Call `validate_case` and mend every error. Then call `run_simulation` with wait_seconds, and ' +
  '`job_status` until it ends. Use its numbers only if outcome is "converged".';
const REPORT = 'Report the numbers with their units, your assumptions, and every warning.';

function plan(task: string, steps: string[]): string {
  return [task, '', ...steps.map((step, index) => `${index + 1}. ${step}`)].join('\n');
}

function caseNamed(name: string | undefined): string {
  return name
    ? `the case ${name} (pass a folder as case_dir, and a name from \`list_presets\` as preset)`
    : 'the case that I have open';
}

function setUpPrompt(physics: string, advice: { template: string; loads: string; check: string }) {
  return {
    name: `setup_${physics}_analysis`,
    description: `Build, run and check a ${physics} analysis`,
    arguments: [{ name: 'description', description: 'The problem, in your own words' }],
    write: ({ description }) =>
      plan(`Set up a ${physics} analysis. ${description ?? 'Begin by asking me what to solve.'}`, [
        'Ask me for any dimension, material, load or unit that is missing. Do not invent one.',
        `Choose from \`list_templates\`: ${advice.template}. Write it with \`create_project\`.`,
        'Mesh it with `mdpa_create_structured_mesh`, or bring a mesh or CAD file with ' +
          "`upload_mesh`. `case_describe` gives the parts' names and what the template set.",
        `With \`add_boundary_condition\`, ${advice.loads}. Check the material with \`materials_get\`.`,
        RUN,
        `${advice.check} Compare with a hand estimate.`,
        REPORT,
      ]),
  } satisfies Prompt;
}

export const PROMPTS: Prompt[] = [
  setUpPrompt('structural', {
    template: 'static, unless inertia, large deflections, yielding or buckling matter',
    loads: 'add the loads, and supports against every rigid motion',
    check:
      'Find the peaks with `results_extremes`, and see with `results_integrate` that the ' +
      'reactions balance the loads. A stress at a sharp corner grows with refinement.',
  }),
  setUpPrompt('thermal', {
    template: 'stationary for the final state, transient for the way there',
    loads: 'set temperatures, fluxes and convection; a face with none is insulated',
    check: 'See with `results_integrate` that the heat flows balance.',
  }),
  setUpPrompt('fluid', {
    template: 'estimate the Reynolds number first, since no template models turbulence',
    loads: 'give every boundary an inlet, an outlet or a wall',
    check:
      'See with `results_integrate` that inflow equals outflow, and with ' +
      '`results_time_history` whether the flow has settled.',
  }),
  {
    name: 'debug_failed_simulation',
    description: 'Find why a job failed or did not converge',
    arguments: [{ name: 'job_id', description: 'The job, from job_list', required: true }],
    write: ({ job_id }) =>
      plan(`Find out what went wrong with job ${job_id}.`, [
        'Read its state, outcome and error with `job_status`, then `job_logs`. The first error is usually the cause.',
        'If it solved any steps, see in `results_convergence` where the residuals stopped falling.',
        'Call `validate_case` on its case, and `mdpa_quality` on its mesh.',
        'Look up an unfamiliar setting or message with `search_docs`.',
        'Tell me the cause and the evidence. Make the smallest change that mends it, and run again. ' +
          'A looser tolerance mends nothing.',
      ]),
  },
  {
    name: 'postprocess_results',
    description: "Sum up a case's results, with a picture",
    arguments: [CASE_DIR],
    write: ({ case_dir }) =>
      plan(`Sum up the results of the case in ${case_dir}.`, [
        'Find its latest run with `job_list`. Say so if that did not converge, or is stale.',
        'See what was written with `results_list` and `results_summary`.',
        'Get peaks from `results_extremes`, totals from `results_integrate`, and single values from `results_probe`.',
        'Draw the field that matters most with `results_render`, and look at the picture.',
        `${REPORT} Offer \`report_create\`.`,
      ]),
  },
  {
    name: 'interactive_session',
    description: 'Step through a case live, and steer it',
    arguments: [CASE_DIR, { name: 'goal', description: 'What to find out or achieve' }],
    write: ({ case_dir, goal = 'show me how the solution develops' }) =>
      plan(`Work on the case in ${case_dir} in a live session. The goal: ${goal}`, [
        'Call `session_start`, then `session_advance` a few steps at a time.',
        'Look with `session_field_summary` and `session_inspect_node`. When I say "here", call `view_get`.',
        'Take a `session_snapshot` before each `session_set_parameters`; `session_rewind` goes back to it.',
        'Show me what you find with `view_set` and `view_annotate`.',
        'Say what you changed. Ask before `session_close`, since I may be using the session too.',
      ]),
  },
  {
    name: 'build_mesh_from_geometry',
    description: 'Mesh a shape that is described in words',
    arguments: [
      { name: 'description', description: 'The shape and its sizes', required: true },
      { name: 'output_dir', description: 'The folder for the mesh', required: true },
      { name: 'element_type', description: 'SmallDisplacementElement2D3N by default' },
    ],
    write: ({ description, output_dir, element_type = 'SmallDisplacementElement2D3N' }) =>
      plan(`Make a mesh of ${element_type} in ${output_dir}. The shape: ${description}`, [
        'Use `mdpa_create_structured_mesh` for a rectangle or box, `mdpa_create_geometry_mesh` for ' +
          'round shapes and polygons, and `mesh_generate_gmsh` for CAD.',
        'Give each place that will carry a load or support a part, with `mdpa_create_part_from_selection`.',
        'Check it with `mdpa_validate` and `mdpa_quality`, and its size with `mdpa_inspect`.',
        'Report the file, its counts, its parts and its worst cell.',
      ]),
  },
  {
    name: 'edit_existing_case',
    description: 'Make one change to a case, and check it',
    arguments: [CASE_DIR, { name: 'change', description: 'What should differ', required: true }],
    write: ({ case_dir, change }) =>
      plan(`Change the case in ${case_dir}: ${change}`, [
        'Read it with `case_describe`, and note the problems that it has already.',
        'Change only what I asked for, with `project_set_setting`, `project_update_process`, ' +
          '`add_boundary_condition` or `materials_set_property`. `project_preview_edits` shows a diff first.',
        'Call `validate_case`. `history_undo` takes an edit back.',
        'Tell me each old and new value, and that earlier results are now stale.',
      ]),
  },
  {
    name: 'analyze_case',
    description: 'Run a case, and report its outputs with their errors and provenance',
    arguments: [ANY_CASE],
    write: (given) =>
      plan(`Analyse ${caseNamed(given.case)}.`, [
        RUN,
        'Read `get_job_result`, and the residuals in `results_convergence`.',
        'Estimate the discretization error of each output that matters: with ' +
          '`session_error_estimate` in linear statics and steady conduction, else with a mesh ' +
          'study from `study_start` (see mesh-studies.md in `read_doc`). Where you have no estimate, say so.',
        `${REPORT} Name the job, the mesh, and the versions from \`workbench_info\`.`,
      ]),
  },
  {
    name: 'gradient_check',
    description: 'Verify an adjoint gradient against finite differences',
    arguments: [
      ANY_CASE,
      { name: 'of', description: 'The output; by default each that is a number' },
      { name: 'wrt', description: 'The input; by default each that is a number' },
    ],
    write: ({ case: name, of = 'each scalar output', wrt = 'each scalar input' }) =>
      plan(`Check the derivative of ${of} with respect to ${wrt}, for ${caseNamed(name)}.`, [
        'Call `session_start`. `session_status` lists the inputs and outputs; `case_declare` adds more.',
        'Call `session_evaluate`, and go on only if it converged.',
        'Call `session_gradients` with check: true, which compares the adjoint with central differences.',
        'If they disagree, difference `session_evaluate` yourself at several step sizes: an error ' +
          'that changes with the step belongs to the differences. Restore the inputs afterwards.',
        'Report both values and their relative difference, then call `session_close`.',
      ]),
  },
];
