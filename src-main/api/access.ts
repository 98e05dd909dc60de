import { createHash, timingSafeEqual } from 'node:crypto';
import { hostname, networkInterfaces } from 'node:os';
import { unescape } from 'node:querystring';
import type { Actor } from '../platform/command';
import { WorkbenchError } from '../platform/errors';

export const AGENT_NAME_HEADER = 'X-Agent-Name';
export const AGENT_INSTANCE_HEADER = 'X-Agent-Instance';

const MAX_NAME_LENGTH = 60;
const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/;

export interface Credentials {
  agent: string;
  /** Marks the engineer. */
  window: string;
}

export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

function ownNames(boundHost: string): string[] {
  if (isLoopback(boundHost)) return [];
  const addresses = Object.values(networkInterfaces()).flatMap((list) => list ?? []);
  return [boundHost, hostname(), ...addresses.map(({ address }) => address)];
}

/**
 * Keeps web pages out: a page that rebinds its name to this machine sends a foreign Host, and
 * any other a foreign Origin. The port may differ, as it does through an SSH tunnel.
 */
export function checkAddress(host: string | undefined, origin: string | undefined, bound: string) {
  const name = /^(?:\[(.+)\]|([^:]+))(?::\d+)?$/.exec(host?.toLowerCase() ?? '');
  const bare = name?.[1] ?? name?.[2] ?? '';
  if (!isLoopback(bare) && !ownNames(bound).some((own) => own.toLowerCase() === bare)) {
    throw new WorkbenchError('ForeignHost', 'The Host header does not name this service.', {
      status: 403,
      hint: 'Use the address that the service printed, or an SSH tunnel to localhost.',
    });
  }
  if (origin !== undefined && origin.replace(/^https?:\/\//, '') !== host) {
    throw new WorkbenchError('ForeignOrigin', 'Pages from elsewhere may not call this service.', {
      status: 403,
      hint: 'Use the window that the service itself serves.',
    });
  }
}

function isSameSecret(given: string, secret: string | undefined): boolean {
  if (!secret) return false;
  const digest = (text: string) => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(secret));
}

export function bearerToken(authorization: string | undefined): string {
  return /^Bearer +(.+)$/i.exec(authorization ?? '')?.[1] ?? '';
}

function unauthorized(): WorkbenchError {
  return new WorkbenchError('Unauthorized', 'The bearer token is missing or wrong.', {
    status: 401,
    hint: 'Send "Authorization: Bearer TOKEN", with the token in service.json in the home folder.',
  });
}

export function agentNamed(name: string | undefined): Actor {
  const printable = (name ?? '').replace(/[\p{Cc}\p{Cf}]/gu, '').trim();
  return { kind: 'agent', name: printable.slice(0, MAX_NAME_LENGTH) || 'Agent' };
}

/** `encodedName` is percent-encoded, since a header cannot hold every character. */
export function authenticate(
  token: string,
  encodedName: string | undefined,
  own: Partial<Credentials>,
): Actor {
  if (isSameSecret(token, own.window)) return { kind: 'engineer', name: 'Engineer' };
  if (isSameSecret(token, own.agent)) return agentNamed(encodedName && unescape(encodedName));
  throw unauthorized();
}
