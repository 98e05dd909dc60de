import { toFailure } from '../../platform/errors';
import { analysisTypeOf } from '../analysis-entry';
import type { InspectedCase } from '../inspect-case';
import type { InputDeclaration, OutputDeclaration } from './declarations';
import { faultyDeclaration, placesOf } from './places';

const STRUCTURAL_OUTPUTS = ['compliance', 'smooth_max_stress'];

function checkPart(part: string | undefined, { parts }: InspectedCase): void {
  const hint = part && parts.explainIfMissing(part);
  if (hint) throw faultyDeclaration(`The mesh has no part ${part}.`, hint);
}

export function checkInput(input: InputDeclaration, inspected: InspectedCase): void {
  const { min = -Infinity, max = Infinity } = input;
  if (min >= max) throw faultyDeclaration(`Its min, ${min}, is not below its max.`, 'Swap them.');
  if (input.kind === 'x_surface') checkPart(input.model_part, inspected);
  else placesOf(input, inspected);
}

export function checkOutput(output: OutputDeclaration, inspected: InspectedCase): void {
  if ('model_part' in output) checkPart(output.model_part, inspected);
  const analysis = analysisTypeOf(inspected.parameters?.value ?? {});
  const variable = 'variable' in output ? output.variable : '';
  const isThermal =
    output.kind === 'mean_temperature' || /^(TEMPERATURE|REACTION_FLUX)$/.test(variable);
  const isStructural =
    STRUCTURAL_OUTPUTS.includes(output.kind) || /^(DISPLACEMENT|ROTATION)/.test(variable);
  const lacks = {
    structural: isThermal || output.kind === 'cl',
    thermal: isStructural || output.kind === 'cl',
  }[String(analysis)];
  if (lacks) {
    throw faultyDeclaration(
      `A ${analysis} case has no ${variable || output.kind}.`,
      'Declare an output that this case solves for.',
    );
  }
  if (/^(DISPLACEMENT|ROTATION|REACTION)$/.test(variable)) {
    throw faultyDeclaration(`${variable} is a vector.`, `Name a component, such as ${variable}_Y.`);
  }
}

/** What is wrong and what to do, in one text. */
export function describeFault(error: unknown): string {
  const { message, hint } = toFailure(error).error;
  return `${message} ${hint ?? ''}`.trim();
}
