import { nearestName } from '../../platform/suggest';
import type { JsonObject } from '../../platform/json';
import type { Problem } from '../schema';
import { installFix, wheelHint } from './install-fix';
import { checkAgainstDefaults, checkChoice, requireKey, withDefaults } from './keys';
import { checkNamesIn, variableType } from './names';
import type { Scope } from './scope';
import type { Severity, Spot } from './spot';

// Processes change the type of these defaults to suit what they are given.
const TAKES_SEVERAL_TYPES = /^(value|modulus|direction|constrained)$/;
// Those known to do that with no other key.
const STRICT_ON_TYPES = /^(assign_(scalar|vector)_\w+|vt[ku]_output_process)$/;

async function explainMissing(scope: Scope, block: Spot, folder: string): Promise<Problem> {
  const [module, owner] = [block.child('python_module'), block.child('kratos_module')];
  const name = module.text ?? '';
  const elsewhere = (await scope.catalog.processes()).find((known) => known.module === name);
  if (elsewhere) {
    const message = `${name} is in ${elsewhere.kratos_module}, not in ${folder || 'the case folder'}.`;
    const hint = `Set kratos_module to "${elsewhere.kratos_module}".`;
    return module.problem(
      'error',
      'UnknownProcess',
      message,
      hint,
      owner.setTo(elsewhere.kratos_module),
    );
  }
  const wheel = scope.catalog.wheelWith('processes', name);
  if (wheel && !scope.installed.includes(wheel)) {
    const message = `The process ${name} is not in this build of Kratos.`;
    return module.problem(
      'error',
      'UnknownProcess',
      message,
      wheelHint(wheel),
      installFix([wheel]),
    );
  }
  const siblings = await scope.modules.in(folder);
  const nearest = nearestName(
    name,
    siblings.filter((one) => one.includes('process')),
  );
  const message = folder
    ? `${folder} has no process ${name}.`
    : `The case has no file ${name.replaceAll('.', '/')}.py for this process.`;
  const advice = folder
    ? 'See kratos_list_processes.'
    : 'Put it beside the parameter file, or add kratos_module for a process of Kratos.';
  const hint = nearest ? `Did you mean ${nearest}?` : advice;
  return module.problem(
    'error',
    'UnknownProcess',
    message,
    hint,
    nearest ? module.setTo(nearest) : undefined,
  );
}

function requiredKeys(module: string, defaults: JsonObject): string[] {
  if (!STRICT_ON_TYPES.test(module)) return [];
  const named = ['model_part_name', 'variable_name'].filter((key) =>
    /specify/i.test(String(defaults[key])),
  );
  return module.includes('_by_direction_to_') ? [...named, 'modulus', 'direction'] : named;
}

async function checkAssignment(scope: Scope, module: string, parameters: Spot) {
  const problems: Problem[] = [];
  const wrong = (key: string, message: string, hint: string) =>
    problems.push(parameters.child(key).problem('error', 'WrongType', message, hint));
  const [isScalar, isVector] = [/^assign_scalar_variable_/, /^assign_vector_(variable|by)_/].map(
    (pattern) => pattern.test(module),
  );
  const variable = parameters.child('variable_name').text ?? '';
  const type = await variableType(scope, variable);
  if (isScalar && type === 'array_1d_3') {
    const hint = `Name one component, such as ${variable}_X, or use a vector process.`;
    wrong('variable_name', `${variable} is a vector, and ${module} sets a scalar.`, hint);
  }
  if (isVector && type === 'double') {
    const hint = 'Use a scalar process, such as assign_scalar_variable_process.';
    wrong('variable_name', `${variable} is a scalar, and ${module} sets a vector.`, hint);
  }
  const { value, modulus, direction } = parameters.object;
  const isTriple = (given: unknown) => Array.isArray(given) && given.length === 3;
  if (isVector && type === 'array_1d_3' && value !== undefined && !isTriple(value)) {
    wrong('value', 'value must list three components.', 'Give x, y and z, also in 2D.');
  }
  if (isVector && Array.isArray(direction) && !isTriple(direction)) {
    wrong('direction', 'direction must list three components.', 'Give x, y and z, also in 2D.');
  }
  for (const [key, given] of Object.entries(isScalar ? { value } : isVector ? { modulus } : {})) {
    if (!Array.isArray(given) || type === 'vector') continue;
    wrong(key, `${key} is a list, where Kratos takes one value.`, 'Give a number or a formula.');
  }
  return problems;
}

function checkInterval(interval: Spot): Problem[] {
  if (!Array.isArray(interval.value)) return [];
  const [start, end] = interval.value;
  if (typeof start === 'number' && (typeof end === 'number' || end === 'End')) return [];
  const isSlip = typeof start === 'number' && /^end$/i.test(String(end));
  const message = 'interval must be two times, of which the second may be "End".';
  const fix = isSlip ? interval.child(1).setTo('End') : undefined;
  return [interval.problem('error', 'WrongType', message, 'Write it as [0.0, "End"].', fix)];
}

function checkVtkChoices(parameters: Spot): Problem[] {
  return [
    ...checkChoice(parameters.child('file_format'), ['ascii', 'binary']),
    ...checkChoice(parameters.child('output_control_type'), ['step', 'time']),
  ];
}

export async function checkProcess(scope: Scope, block: Spot): Promise<Problem[]> {
  const module = block.child('python_module').text;
  if (module === undefined || block.object.name !== undefined) return [];
  const owner = block.child('kratos_module').text;
  const folder = owner?.replace(/^(?!KratosMultiphysics)/, 'KratosMultiphysics.') ?? '';
  const isReported = scope.inspected.missingApplications.some((name) =>
    `${folder}.${module}`.split('.').includes(name),
  );
  if (isReported) return [];
  if (!(await scope.modules.has(folder ? `${folder}.${module}` : module))) {
    return [await explainMissing(scope, block, folder)];
  }
  if (!folder) return [];

  const parameters = block.child('Parameters');
  const problems = [
    ...(await checkNamesIn(scope, parameters)),
    ...(await checkAssignment(scope, module, parameters)),
    ...checkInterval(parameters.child('interval')),
    ...(module === 'vtk_output_process' ? checkVtkChoices(parameters) : []),
  ];
  const defaults = await scope.catalog.processDefaults(module, folder);
  if (!defaults) return problems;
  const { file, pointer } = block.document.place(parameters.at);
  const { help: _, ...settings } = withDefaults(parameters.object, defaults.settings);
  scope.resolved.push({ kind: 'process', file, pointer, settings });
  const wrongType = ({ key }: Spot): Severity | null => {
    if (TAKES_SEVERAL_TYPES.test(key)) return null;
    return STRICT_ON_TYPES.test(module) ? 'error' : 'warning';
  };
  return [
    ...checkAgainstDefaults(parameters, defaults, { wrongType }),
    ...requiredKeys(module, defaults.settings).flatMap((key) => requireKey(parameters, key)),
    ...problems,
  ];
}
