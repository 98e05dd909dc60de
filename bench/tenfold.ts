import { SMALL, type Subject } from './cases';
import type { Row } from './measure';
import { rendering } from './rendering';
import { runAndProbe } from './runs';
import { sessionCalls } from './sessions';
import { shortStudy } from './studies';
import { deepValidation } from './validation';

const TENFOLD: Subject = { name: 'Tenfold case', recipe: { ...SMALL, divisions: [80, 10] } };

/** The small case's measures with ten times its elements, and fewer rounds of the costly ones. */
export async function tenfold(): Promise<Row[]> {
  const rows = [
    ...(await runAndProbe(TENFOLD)),
    await deepValidation(TENFOLD),
    ...(await sessionCalls(TENFOLD, 51)),
    ...(await rendering(TENFOLD, 3)),
    ...(await shortStudy(TENFOLD, 1)),
  ];
  // The goals were set for the small case.
  return rows.map((row) => ({ ...row, goal: undefined }));
}
