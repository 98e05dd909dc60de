import { objectsIn, toPointer, type JsonObject } from '../../platform/json';
import type { Fix } from '../schema';
import { parameterOf, type Field, type Finding, type Source } from './field';

const AT_GAUSS_POINTS =
  /^(VON_MISES_STRESS|(CAUCHY|PK2)_STRESS_(VECTOR|TENSOR)|(GREEN_LAGRANGE|ALMANSI)_STRAIN_(VECTOR|TENSOR)|(EQUIVALENT_)?PLASTIC_STRAIN(_VECTOR|_TENSOR)?|STRAIN_ENERGY|SHELL_(FORCE|MOMENT|STRESS).*)$/;
const EXTRAPOLATED = 'gauss_point_variables_extrapolated_to_nodes';
/** For each list that only copies stored values, the one that computes them. */
const COMPUTING_LISTS: Record<string, string> = {
  element_data_value_variables: 'gauss_point_variables_in_elements',
  nodal_data_value_variables: EXTRAPOLATED,
  nodal_solution_step_data_variables: EXTRAPOLATED,
  nodal_results: 'gauss_point_results',
  nodal_nonhistorical_results: 'gauss_point_results',
};

const listIn = (object: JsonObject, key: string): unknown[] => [object[key] ?? []].flat();

function moving(name: string, object: JsonObject, key: string, { file, at }: Source): Fix {
  const better = COMPUTING_LISTS[key];
  const set = (list: string, value: unknown[]) => {
    return { op: 'set' as const, file, pointer: toPointer([...at, list]), value };
  };
  const rest = listIn(object, key).filter((other) => other !== name);
  const edits = [set(key, rest), set(better, [...new Set([...listIn(object, better), name])])];
  return { title: `Move ${name} to ${better}`, edits };
}

/** Elements compute stresses on request, and store none. */
export function checkStressOutput({ processes, physics, unknown }: Field): Finding[] {
  const isStored = processes.some(({ module }) => module.startsWith('integration_values'));
  if (physics !== 'structural' || unknown) return [];
  const extrapolated = processes.flatMap(({ parameters }) => listIn(parameters, EXTRAPOLATED));
  return processes.flatMap((process) =>
    [...objectsIn(process.parameters)].flatMap(([object, path]) =>
      Object.entries(COMPUTING_LISTS).flatMap(([key, better]) =>
        listIn(object, key).flatMap((name, index): Finding[] => {
          if (typeof name !== 'string' || !AT_GAUSS_POINTS.test(name)) return [];
          if (key.startsWith('nodal') && (isStored || extrapolated.includes(name))) return [];
          const canCompute = !process.module.startsWith('vtu_');
          const outcome = /step_data|nodal_results/.test(key)
            ? 'has no values'
            : 'comes out as zeros';
          return [
            {
              severity: 'warning',
              type: 'StressNotComputed',
              message: `${name} ${outcome} in ${key}: it exists only at Gauss points.`,
              hint: `List it in ${better}${canCompute ? '' : ' of a vtk_output_process'}.`,
              source: parameterOf(process, ...path, key, index),
              fixes: canCompute
                ? [moving(name, object, key, parameterOf(process, ...path))]
                : undefined,
            },
          ];
        }),
      ),
    ),
  );
}
