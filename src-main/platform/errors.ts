import { z } from 'zod';

export const errorSchema = z.object({
  type: z.string(),
  message: z.string(),
  hint: z.string(),
  details: z.record(z.string(), z.unknown()).optional(),
});

export type ErrorDescription = z.infer<typeof errorSchema>;

export interface Failure {
  ok: false;
  status: number;
  error: ErrorDescription;
  /** The work goes on, and is not to be asked for again. */
  busy?: boolean;
}

export interface ErrorOptions {
  /** What to do next: the valid alternatives, or the call to make. */
  hint: string;
  /** An HTTP status; 422 (the input cannot be used) by default. */
  status?: number;
  /** Facts that a program can act on, such as a file and line. */
  details?: Record<string, unknown>;
  busy?: boolean;
}

/** A failure that the caller can understand and mend. */
export class WorkbenchError extends Error {
  readonly type: string;
  readonly status: number;
  readonly hint: string;
  readonly details?: Record<string, unknown>;
  readonly busy?: boolean;

  constructor(type: string, message: string, options: ErrorOptions) {
    super(message);
    this.type = type;
    this.status = options.status ?? 422;
    this.hint = options.hint;
    this.details = options.details;
    this.busy = options.busy;
  }
}

export function cancelled(): WorkbenchError {
  return new WorkbenchError('Cancelled', 'The work was cancelled.', {
    status: 409,
    hint: 'Nothing was written.',
  });
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const FILE_ERRORS: Record<string, [type: string, status: number, problem: string, hint: string]> = {
  ENOENT: ['NotFound', 404, 'does not exist', 'Check the path; list_directory shows a folder.'],
  ENOTDIR: ['NotFound', 404, 'is not in a folder', 'A part of this path is a file. Check it.'],
  EISDIR: ['NotAFile', 422, 'is a folder', 'Name a file inside it.'],
  EEXIST: ['AlreadyExists', 409, 'already exists', 'Choose another path.'],
  EACCES: ['PermissionDenied', 403, 'may not be accessed', 'Check its permissions.'],
  EPERM: ['PermissionDenied', 403, 'may not be accessed', 'Check its permissions.'],
  EROFS: ['PermissionDenied', 403, 'is on a read-only disk', 'Work on a copy elsewhere.'],
  ENOSPC: ['DiskFull', 507, 'does not fit on the disk', 'Free some space, then try again.'],
  ENAMETOOLONG: ['InvalidPath', 422, 'is too long a path', 'Use a shorter one.'],
  ELOOP: ['InvalidPath', 422, 'is a loop of symbolic links', 'Mend the links.'],
};

function explain(error: unknown): WorkbenchError {
  if (error instanceof WorkbenchError) return error;
  const fileError = FILE_ERRORS[errorCode(error) ?? ''];
  if (fileError && error instanceof Error) {
    const [type, status, problem, hint] = fileError;
    const subject = 'path' in error ? String(error.path) : 'The file';
    return new WorkbenchError(type, `${subject} ${problem}.`, { status, hint });
  }
  return new WorkbenchError('InternalError', errorMessage(error), {
    status: 500,
    hint: 'This is a fault in the workbench. Please report it with the call that caused it.',
  });
}

/** The one form in which errors cross a process boundary or reach a caller. */
export function toFailure(error: unknown): Failure {
  const { type, message, hint, status, details, busy } = explain(error);
  const description = { type, message, hint, ...(details && { details }) };
  return { ok: false, status, error: description, ...(busy && { busy }) };
}

export function fromFailure({ status, error, busy }: Failure): WorkbenchError {
  return new WorkbenchError(error.type, error.message, { ...error, status, busy });
}

/** Arguments that pass their schema, yet make no sense. */
export function invalid(message: string, hint: string): WorkbenchError {
  return new WorkbenchError('ValidationError', message, { hint });
}
