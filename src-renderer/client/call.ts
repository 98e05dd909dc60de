import { decodeReply } from './decode-reply';
import { authorization } from './token';
import type { CommandName, ErrorDescription, Failure, Input, Output } from './types';

export class ServiceError extends Error {
  constructor(readonly description: ErrorDescription) {
    super(description.message);
  }
}

export const UNREACHABLE: ErrorDescription = {
  type: 'Unreachable',
  message: 'The workbench service does not answer.',
  hint: 'The window reconnects by itself. Try again when it has.',
};

export function describeError(error: unknown): ErrorDescription {
  if (error instanceof ServiceError) return error.description;
  return {
    type: 'WindowError',
    message: error instanceof Error ? error.message : String(error),
    hint: 'This is a fault in the workbench. Reloading the window loses no work.',
  };
}

/** Runs one of the service's commands: the same ones that agents have. */
export async function call<Name extends CommandName>(
  name: Name,
  input: Input<Name>,
  signal?: AbortSignal,
): Promise<Output<Name>> {
  const response = await fetch(`/api/${name}`, {
    method: 'POST',
    headers: {
      ...authorization(),
      'Content-Type': 'application/json',
      Accept: 'application/vnd.kratos-workbench.binary',
    },
    body: JSON.stringify(input),
    signal,
  }).catch(() => {
    throw new ServiceError(UNREACHABLE);
  });
  if (response.ok) return decodeReply(await response.arrayBuffer()) as Output<Name>;
  const failure = (await response.json().catch(() => null)) as Failure | null;
  throw new ServiceError(failure?.error ?? UNREACHABLE);
}
