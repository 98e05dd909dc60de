import { WorkbenchError } from '../../../platform/errors';

/** Thrown by the parts of a reader; `readGrid` adds the file's name. */
export class Malformed extends Error {
  constructor(
    problem: string,
    readonly hint = 'The file is damaged. Run the case again to write it anew.',
  ) {
    super(problem);
  }

  inFile(file: string): WorkbenchError {
    const { hint } = this;
    return new WorkbenchError('InvalidResult', `${file}: ${this.message}`, {
      hint,
      details: { file },
    });
  }
}

export function truncated(inside: string): Malformed {
  return new Malformed(
    `the file ends inside ${inside}.`,
    'If a job is still writing it, try again in a moment. Otherwise it was cut short: run the case again.',
  );
}

export function toCount(text: string | undefined, what: string): number {
  if (text !== undefined && /^\s*\d{1,15}\s*$/.test(text)) return Number(text);
  throw new Malformed(`${what} is missing or not a count.`);
}
