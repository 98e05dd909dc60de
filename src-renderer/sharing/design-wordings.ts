import { formatSetting } from '../shell/tree/tree-node';
import type { Wordings } from './wording';

const listed = (names: string[] | undefined, otherwise: string) => names?.join(', ') || otherwise;

function describeInputs(inputs: Record<string, unknown> = {}): string {
  const values = Object.entries(inputs).map(([name, value]) =>
    typeof value === 'object' ? `a new ${name}` : `${name} = ${formatSetting(value)}`,
  );
  return values.length > 0 ? `Evaluate at ${values.join(', ')}` : 'Evaluate the outputs';
}

function describeDeclarations(terms: [name: string, term: unknown][]): string {
  const names = (isRemoved: boolean) =>
    terms
      .filter(([, term]) => (term === null) === isRemoved)
      .map(([name]) => name)
      .join(', ');
  const [added, removed] = [names(false), names(true)];
  if (added) return `Declare ${added}${removed && ` and remove ${removed}`}`;
  return removed ? `Remove ${removed} from the interface` : 'List the inputs and outputs';
}

const COMMANDS: Record<string, string> = {
  residual: 'Read the residual',
  reset: 'Reset the solver',
  write_output: "Write the solver's output",
};

export const DESIGN_WORDINGS: Wordings = {
  case_declare: ({ inputs = {}, outputs = {} }) =>
    describeDeclarations([...Object.entries(inputs), ...Object.entries(outputs)]),
  session_adjoint: ({ seeds = {} }) =>
    `Solve the adjoint of ${listed(Object.keys(seeds), 'the seeds')}`,
  session_command: ({ command = '' }) =>
    Object.hasOwn(COMMANDS, command) ? COMMANDS[command] : `Run the solver's “${command}”`,
  session_evaluate: ({ inputs }) => describeInputs(inputs),
  session_gradients: ({ of, wrt }) =>
    `Differentiate ${listed(of, 'the outputs')} by ${listed(wrt, 'the inputs')}`,
  session_optimize: ({ resume, minimize = 'an output', vary, bounds = {} }) =>
    resume
      ? 'Resume the optimisation'
      : `Minimise ${minimize} by varying ${listed(vary ?? Object.keys(bounds), 'inputs')}`,
  session_state: "Read the solver's inputs",
  session_surface: 'Read the design surface',
  session_write_back: ({ inputs }) => `Write ${listed(inputs, 'the inputs')} back to the case`,
};
