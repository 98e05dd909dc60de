// Checks what a job is asked about outputs, before it is started.
import type { InspectedCase } from '../../cases/inspect-case';
import { termUnitsOf, type Term } from '../../cases/interface/units';
import { usableDeclarations } from '../../cases/interface/usable';
import { isMpi } from '../../cases/single-model';
import type { MeshServices } from '../../meshes/services';
import type { CommandContext } from '../../platform/command';
import { invalid } from '../../platform/errors';
import { mapValues } from '../../platform/json';
import { alternativesHint } from '../../platform/suggest';
import { planAdaptation } from './adaptation-plan';
import type { DesignArguments, DesignPlan } from './schema';

type Request = DesignArguments & { script?: string; mpi_ranks?: number };

const DECLARE = 'case_declare adds one.';

/** Refuses arguments that make no sense together. */
export function asksForOutputs(request: Request): boolean {
  const { adapt_output, adapt_tolerance, adapt_max_order, adapt_max_dofs } = request;
  const adapts = [adapt_output, adapt_tolerance, adapt_max_order, adapt_max_dofs].some(Boolean);
  if (adapts && !(adapt_output && adapt_tolerance)) {
    throw invalid(
      'adapt_output and adapt_tolerance must be given together.',
      'Name a declared output, and the relative error that it may have, such as 0.001.',
    );
  }
  if (request.method && !request.wrt) {
    throw invalid('method is for gradients, and none is asked for.', 'Name the inputs in wrt.');
  }
  return adapts || Boolean(request.of ?? request.wrt);
}

function pick<One>(terms: Record<string, One>, names: string[], noun: string, notes: string[]) {
  const valid = Object.keys(terms);
  for (const name of names.filter((one) => !valid.includes(one))) {
    const choices = valid.length > 0 ? alternativesHint(name, valid, `${noun}s`) : '';
    const hint = [choices, ...notes, DECLARE].join(' ').trim();
    throw invalid(`The case declares no ${noun} "${name}".`, hint);
  }
  return Object.fromEntries(names.map((name) => [name, terms[name]]));
}

export async function planDesign(
  request: Request,
  inspected: InspectedCase,
  services: MeshServices,
  context: CommandContext,
): Promise<DesignPlan> {
  const kind = inspected.entry?.kind;
  const isParallel = isMpi(inspected.parameters);
  if (request.script || isParallel || kind === 'multi_stage' || kind === 'cosimulation') {
    throw invalid(
      'Outputs, gradients and adaptation need one analysis stage in one process.',
      'Run it without a script, MPI, stages or CoSimulation, or read its results with results_probe.',
    );
  }
  const { declarations, warnings } = await usableDeclarations(inspected);
  const isNumber = (name: string) => declarations.outputs[name]?.kind !== 'f_surface';
  const adapted = request.adapt_output ? [request.adapt_output] : [];
  const wrt = [...new Set(request.wrt)];
  const usual = adapted.length > 0 ? adapted : Object.keys(declarations.outputs).filter(isNumber);
  const of = [...new Set(request.of ?? usual)];
  if (of.length === 0) throw invalid('The case declares no output.', DECLARE);
  const outputs = pick(declarations.outputs, [...of, ...adapted], 'output', warnings);
  const inputs = pick(declarations.inputs, wrt, 'input', warnings);
  const vector = [...adapted, ...(wrt.length > 0 ? of : [])].find((name) => !isNumber(name));
  if (vector) {
    throw invalid(`${vector} is not one number.`, 'session_adjoint takes a seed for it.');
  }
  const adapt = await planAdaptation(request, inspected, services, context);
  if (adapt || wrt.length > 0) await services.tools.requireScipy(context);
  const units = await termUnitsOf(inspected);
  const unitsOf = (terms: Record<string, Term>) => mapValues(terms, (term) => units.unit(term));
  return {
    declarations: { inputs, outputs },
    units: { inputs: unitsOf(inputs), outputs: unitsOf(outputs) },
    of,
    wrt,
    method: request.method ?? 'adjoint',
    adapt,
  };
}
