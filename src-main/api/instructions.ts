export const INSTRUCTIONS = `Kratos Workbench runs Kratos Multiphysics cases, and an engineer sees \
what you do in its window.

Workflow: create_project, mdpa_create_structured_mesh, add_boundary_condition, run_simulation with \
wait_seconds, then results_probe or get_job_result with the job_id. For an existing case, start \
with case_describe.

To look inside or steer a run: session_start, session_advance, session_field_summary, \
session_set_parameters, session_snapshot and session_rewind. When the engineer says "here", call \
view_get, and show your evidence with view_set and view_annotate. activity_list tells what they did \
meanwhile.

For gradients: case_declare names inputs and outputs; then session_start, session_evaluate, \
session_gradients and session_optimize. study_start runs sweeps and mesh studies. list_presets has \
ready cases with reference values.

- Paths are absolute. An omitted case_dir, session_id or node_id means the one that the engineer has open or selected.
- Kratos has no units: keep all numbers in one system. case_describe gives the case's, if known.
- Parts are named with their root in a case (Structure.left), and without it in mesh tools (left).
- State "succeeded" means only that Kratos ended. Rely on numbers only if outcome is "converged", \
and pass any warnings on to the engineer.
- A failure is {ok: false, error: {type, message, hint}}; the hint says what to do next.
- A write is refused if the file changed since you read it. Read it again, then repeat the change.
- search_docs and read_doc give methods, limits and Kratos' own settings. Look one up, do not guess it.
- Long numeric arrays are summarised unless full_arrays is set. A wait lasts 300 s at most.
- search_tools finds the tools that are not listed, and call_tool runs them.`;
