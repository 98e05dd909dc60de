import { mkdtemp, rm } from 'node:fs/promises';
import path from 'node:path';
import type { EntryChoice } from '../../cases/analysis-entry';
import type { CaseLocation } from '../../cases/case-folder';
import type { Cases } from '../../cases/cases';
import type { InspectedCase } from '../../cases/inspect-case';
import { loadCase } from '../../cases/loaded-case';
import type { Problem } from '../../cases/schema';
import { WorkbenchError } from '../../platform/errors';
import { planSnapshot, writeSnapshot } from '../snapshot';
import type { ExternalInputs } from './external-inputs';

interface Request extends EntryChoice {
  isolate: boolean;
  external_inputs?: ExternalInputs | null;
}

/** Validates a case as it will be run: with its external inputs in their places. */
export async function validateAssembled(
  cases: Cases,
  location: CaseLocation,
  request: Request,
): Promise<InspectedCase> {
  const external = request.external_inputs ?? {};
  if (Object.keys(external).length === 0) return cases.validate(location, request);
  if (!request.isolate) {
    throw new WorkbenchError('ValidationError', 'external_inputs go into a copy of the case.', {
      hint: 'Pass isolate: true.',
    });
  }
  const { paths, home } = cases.services;
  const original = await loadCase(location, paths);
  const snapshot = await planSnapshot(original, paths, home, external);
  const copy = await mkdtemp(path.join(home, 'jobs', '.assembled-'));
  try {
    await writeSnapshot(snapshot, [copy]);
    const assembled = await cases.validate({ ...location, case_dir: copy }, request);
    const sourceOf = (file: string) => snapshot.copies.get(path.relative(copy, file));
    const inOriginal = (problem: Problem): Problem => ({
      ...problem,
      message: problem.message.replaceAll(copy, location.case_dir),
      file: problem.file && sourceOf(problem.file),
    });
    const references = original.references.map((reference) => {
      const place = path.relative(location.case_dir, reference.file);
      return { ...reference, file: snapshot.copies.get(place) ?? reference.file };
    });
    return { ...assembled, ...original, references, problems: assembled.problems.map(inOriginal) };
  } finally {
    await rm(copy, { recursive: true, force: true });
  }
}
