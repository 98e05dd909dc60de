import { toFailure, type ErrorDescription } from '../platform/errors';
import { alternativesHint } from '../platform/suggest';
import { missingApplicationsError } from './wheels';

export interface KratosException {
  exception: string;
  message: string;
  /** The module that could not be imported, if that was behind it. */
  module?: string;
  /** The line of Python that failed. */
  source_line?: string;
}

interface Rule {
  pattern: RegExp;
  type: string;
  /** Kratos' own first line by default. */
  message?(found: string[]): string;
  hint(found: string[], text: string): string;
}

const MAX_CAUSE_LENGTH = 300;
const WRAPPING =
  /\bError:|The following errors occured in a parallel region!|Thread #\d+ caught exception:/g;

/** The names that Kratos lists, one a line, after a heading. */
function listedAfter(heading: RegExp, text: string): string[] {
  const list = text.split(heading)[1]?.split(/\n\s*\nin |\nin /)[0] ?? '';
  return [...list.matchAll(/^\s*"?([\w.-]+)"?\s*(?::|$)/gm)].map((match) => match[1]);
}

const RULES: Rule[] = [
  {
    pattern: /^(At step .* differs from the run that this one resumes.*)/,
    type: 'ResumeMismatch',
    message: ([sentence]) => sentence,
    hint: () =>
      "Kratos' restart file lacks some of this model's state, or a process resets it. Run the " +
      'case from its start instead.',
  },
  {
    pattern: /item with name "([^"]+)" is present in this Parameters but NOT in the default/,
    type: 'UnknownSetting',
    message: ([key]) => `Kratos does not know the setting "${key}".`,
    hint([key], text) {
      if (key === 'mesh_id') return 'Processes no longer take mesh_id. Delete it everywhere.';
      if (key === 'dynamic_tau') return 'Move it into the solver\'s "formulation".';
      const valid = listedAfter(/Defaults against which[^\n]*\n/, text.replace(/^ {5}.*\n/gm, ''));
      return valid.length > 0 ? alternativesHint(key, valid, 'settings') : 'Remove or rename it.';
    },
  },
  {
    pattern: /no sub model part with name "([^"]+)"/,
    type: 'UnknownPart',
    message: ([name]) => `The mesh has no part "${name}".`,
    hint: ([name], text) => alternativesHint(name, listedAfter(/available:/, text), 'parts'),
  },
  {
    pattern: /ModelPart named : "([^"]+)" was not found as root-ModelPart/,
    type: 'UnknownPart',
    message: ([name]) => `There is no root model part "${name}".`,
    hint: () =>
      "Start each part's name with the solver's model_part_name, as in Structure.left. If the " +
      "case's script creates this part, run the script.",
  },
  {
    pattern: /Getting a value that does not exist. entry string : (\S+)/,
    type: 'MissingSetting',
    message: ([key]) => `The setting "${key}" is missing.`,
    hint: ([key]) =>
      /^(echo_level|parallel_type|start_time|end_time|problem_name)$/.test(key)
        ? 'Add it to problem_data.'
        : 'Add it; the traceback in the log shows which solver or process wants it.',
  },
  {
    pattern: /Kratos components missing "([^"]+)"|(?:Element|Condition) (\S+) is not registered/,
    type: 'UnknownComponent',
    message: ([law, entity]) => `This Kratos has no ${law ? `law ${law}` : `type ${entity}`}.`,
    hint: ([law]) =>
      `Check its spelling${law ? ', as in LinearElasticPlaneStrain2DLaw' : ''}. If another ` +
      'application provides it, add that with kratos_install.',
  },
  {
    pattern: /solver_type:?\s*"([^"]+)" which does not exist/,
    type: 'UnknownLinearSolver',
    message: ([name]) => `This Kratos has no linear solver "${name}".`,
    hint: () => 'Use LinearSolversApplication.sparse_lu, or amgcl for large models.',
  },
  {
    pattern: /Wrong constitutive law used/,
    type: 'WrongLaw',
    hint: () => 'Use a plane strain or plane stress law in 2D, and a 3D law in 3D.',
  },
  {
    pattern: /non-positive size|INVERTED|determinant \(detF\)/,
    type: 'InvertedElement',
    hint: () =>
      'If it fails at the start, mdpa_validate finds inverted elements; if later, take smaller steps.',
  },
  {
    pattern: /SINGULAR|Decomposition failed|zero (in|on the) diagonal|Zero sum in skyline/i,
    type: 'SingularSystem',
    hint: () => 'Check that the supports hold every body, and that every part has its material.',
  },
  {
    pattern: /Trying to fix\/free dof of variable (\w+)/,
    type: 'NotADegreeOfFreedom',
    message: ([name]) => `${name} cannot be fixed: the solver does not solve for it.`,
    hint: () => 'Add "constrained": false to the process that sets it.',
  },
  {
    pattern: /Type of value is not available/,
    type: 'WholeNumberInMaterial',
    message: () => 'The thermal solver cannot use a value in the materials file.',
    hint: () => 'Write whole numbers there with a decimal point: 15.0, not 15.',
  },
  {
    pattern: /Using the old way/,
    type: 'OutdatedCase',
    hint: () =>
      'The case has the layout of an old Kratos. Compare it with one from create_project.',
  },
  {
    pattern: /Please specify the (\w+)/,
    type: 'MissingSetting',
    hint: ([key]) => `A process lacks "${key}". Check the spelling of its keys.`,
  },
];

function firstLine({ exception, message }: KratosException): string {
  const cause = message.replace(WRAPPING, '').trim().split('\n')[0].trim();
  const isPlain = cause && ['RuntimeError', 'Exception'].includes(exception);
  return (isPlain ? cause : `${exception}: ${cause}`).slice(0, MAX_CAUSE_LENGTH);
}

/** Turns a Kratos exception into a one-line cause and what to do about it. */
export function diagnose(error: KratosException): ErrorDescription {
  const application = /^Kratos(?:Multiphysics\.)?(\w+Application)$/.exec(error.module ?? '')?.[1];
  if (application) return toFailure(missingApplicationsError([application])).error;
  const wanted = /Argument must be (an? \w+)/.exec(error.message)?.[1];
  const key = [...(error.source_line ?? '').matchAll(/\["(\w+)"\]\.Get/g)].at(-1)?.[1];
  if (wanted && key) {
    const hint = 'Write numbers, true and false without quotes, and text with them.';
    return { type: 'WrongType', message: `The setting "${key}" must be ${wanted}.`, hint };
  }
  for (const rule of RULES) {
    const found = rule.pattern.exec(error.message)?.slice(1);
    if (!found) continue;
    const message = rule.message?.(found) ?? firstLine(error);
    return { type: rule.type, message, hint: rule.hint(found, error.message) };
  }
  const hint = error.module
    ? `Python has no module ${error.module}. Check its name: some processes have been renamed.`
    : 'The log has the full traceback.';
  return { type: 'SolverError', message: firstLine(error), hint };
}
