import type { Cases } from '../cases/cases';
import type { History } from '../history/history';
import type { Pictures } from '../pictures/pictures';
import { toFailure } from '../platform/errors';
import type { CaseAsRun } from './case-as-run';
import { notice, type Markup } from './markup';
import type { Run } from './run';
import type { CallTool } from './tools';

/** What every section is made from. */
export interface Subject {
  run: Run;
  /** Rejects if the inputs cannot be had. */
  asRun(): Promise<CaseAsRun>;
  call: CallTool;
  draw: Pictures['png'];
  cases: Cases;
  history: History;
  /** Doubts that the sections find, for the verdict. */
  warnings: Set<string>;
  /** What could not be made, and why. */
  missing: { section: string; reason: string }[];
}

/** A part that cannot be made says why, and costs the others nothing. */
export async function orReason(
  subject: Subject,
  section: string,
  make: () => Markup | Promise<Markup>,
): Promise<Markup> {
  try {
    return await make();
  } catch (error) {
    const reason = toFailure(error).error.message;
    subject.missing.push({ section, reason });
    return notice('warning', reason, 'Not available.');
  }
}
