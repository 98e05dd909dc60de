import { z } from 'zod';
import { findFormulaFault } from './formula';

/** A number, or a formula in x, y, z and t that Kratos computes as it is written. */
export const valueSchema = z
  .union([z.number(), z.string()])
  .superRefine((value, context) => {
    const fault = typeof value === 'string' ? findFormulaFault(value) : undefined;
    if (fault) context.addIssue({ code: 'custom', message: `in "${value}", ${fault.problem}` });
  })
  // Some of Kratos' processes take a formula without any variable for a name.
  .transform((value) => (Number.isFinite(Number(value)) ? Number(value) : value));
