import { useEffect, useState } from 'react';
import type { Answer } from '../analysis/use-answer';
import { call, describeError } from '../client/call';
import { coalesce, sleep, untilNextBeat } from '../client/scheduling';
import type { StudyStatus, Variant } from '../client/types';

const PAGE = 200;

function isSettled({ state, responses }: Variant): boolean {
  if (state === 'succeeded') return Object.keys(responses).length > 0;
  return state === 'failed' || state === 'cancelled';
}

function isWaiting({ state }: Variant): boolean {
  return state === 'queued';
}

/**
 * Variants start in order. So while a study runs, only the pages from its first open variant to
 * the first that ends with a waiting one can have changed.
 */
async function readStudy(study_id: string, known: Variant[]): Promise<StudyStatus> {
  const variants = [...known];
  const firstOpen = known.findIndex((variant) => !isSettled(variant));
  for (let offset = Math.max(0, firstOpen); ; offset += PAGE) {
    const reply = await call('study_status', { study_id, offset, limit: PAGE });
    variants.splice(offset, reply.variants.length, ...reply.variants);
    const isRestKnown =
      reply.state === 'running' && known.length > 0 && reply.variants.slice(-1).every(isWaiting);
    if (!reply.truncated || isRestKnown) return { ...reply, variants };
  }
}

/** A study with all of its variants, read again for each `revision`, but once a second at most. */
export function useStudy(id: string, revision: number): Answer<StudyStatus> {
  const [answer, setAnswer] = useState<Answer<StudyStatus>>({});
  const [refresh] = useState(() => {
    let known: Variant[] = [];
    return coalesce(async () => {
      try {
        const data = await readStudy(id, known);
        known = data.variants;
        setAnswer({ data });
      } catch (error) {
        setAnswer({ error: describeError(error) });
      }
      await sleep(untilNextBeat());
    });
  });
  useEffect(refresh, [refresh, revision]);
  return answer;
}
