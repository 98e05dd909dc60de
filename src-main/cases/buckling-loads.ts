import { stringAt } from '../platform/json';
import type { JsonDocument } from './json-document';
import { processesIn, type ProcessEntry } from './references';
import type { Problem } from './schema';

function growsWithTime({ parameters }: ProcessEntry): boolean {
  const values = [parameters.modulus, parameters.value].flat();
  return values.some((value) => typeof value === 'string' && /\bt\b/.test(value));
}

/** Kratos compares the stiffness at two values of t. If nothing changes, its factors are noise. */
export function checkBucklingLoads(document: JsonDocument): Problem[] {
  const isBuckling = stringAt(document.value, 'solver_settings', 'solver_type') === 'prebuckling';
  if (!isBuckling || processesIn(document).some(growsWithTime)) return [];
  return [
    {
      severity: 'error',
      type: 'ConstantBucklingLoad',
      message: 'No load grows with t, the load factor, so the buckling factors would mean nothing.',
      hint: 'Write the loads that are to be scaled as multiples of t, such as "1.0e6*t".',
      ...document.place(['solver_settings', 'solver_type']),
    },
  ];
}
