import type { Wordings } from './wording';

const SUMS = {
  reaction: 'Sum the reactions and loads',
  flow_rate: 'Sum the flow rates',
  heat_flow: 'Sum the heat flows',
  lift_drag: 'Work out lift and drag',
  mass: 'Work out mass and volume',
};

export const RESULT_WORDINGS: Wordings = {
  report_create: 'Write a report',
  results_animate: ({ variable }) => `Animate ${variable ?? 'the results'}`,
  results_compare: ({ variable = 'a result' }) => `Compare ${variable} between two runs`,
  results_convergence: 'Read how the steps converged',
  results_extremes: ({ variable = 'a result' }) => `Find the extremes of ${variable}`,
  results_filter: 'Filter the results',
  results_integrate: ({ quantity = 'integral', variable = 'a result' }) =>
    quantity === 'integral' ? `Integrate ${variable}` : SUMS[quantity],
  results_line: ({ variable = 'a result' }) => `Read ${variable} along a path`,
  results_list: 'List the results',
  results_modes: 'Read the modes',
  results_probe: ({ variable = 'a result' }) => `Probe ${variable}`,
  results_render: ({ variable }) => `Draw ${variable ?? 'the results'}`,
  results_summary: 'Read a summary of the results',
  results_time_history: ({ variable, watch }) =>
    `Read the history of ${variable ?? watch ?? 'a result'}`,
};
