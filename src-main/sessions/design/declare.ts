import { describeFault } from '../../cases/interface/check';
import type { Declarations } from '../../cases/interface/declarations';
import { leftOutWarning } from '../../cases/interface/read';
import type { WorkerLink } from '../worker-link';

/** Declares those that the model takes. One that it refuses costs a warning, never the session. */
export async function declareSoundOnes(link: WorkerLink, wanted: Declarations) {
  const declare = (declarations: Declarations) => link.request('design_declare', { declarations });
  const warnings: string[] = [];
  const whole = await declare(wanted).catch(() => undefined);
  if (whole) return { declarations: wanted, described: whole, warnings };

  let declarations: Declarations = { inputs: {}, outputs: {} };
  let described: Awaited<ReturnType<typeof declare>> = { inputs: {}, outputs: {} };
  for (const side of ['input', 'output'] as const) {
    const key = `${side}s` as const;
    for (const [name, term] of Object.entries(wanted[key])) {
      const more = { ...declarations, [key]: { ...declarations[key], [name]: term } };
      try {
        described = await declare(more);
        declarations = more;
      } catch (error) {
        if (link.hasEnded) throw error;
        warnings.push(leftOutWarning(side, name, describeFault(error)));
      }
    }
  }
  return { declarations, described, warnings };
}
