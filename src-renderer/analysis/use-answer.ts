import { useEffect, useState } from 'react';
import { call, describeError } from '../client/call';
import { coalesce, sleep } from '../client/scheduling';
import type { CommandName, ErrorDescription, Input, Output } from '../client/types';

export interface Answer<Data> {
  data?: Data;
  error?: ErrorDescription;
}

/** Asks one thing at a time, and then rests as long, so that following a solver leaves it the CPU. */
function createAsker<Data>(onAnswer: (answer: Answer<Data> & { question: string }) => void) {
  let waiting: { question: string; ask(): Promise<Data> } | null = null;
  const drain = coalesce(async () => {
    if (!waiting) return;
    const { question, ask } = waiting;
    waiting = null;
    const startedAt = performance.now();
    const answer = await ask().then(
      (data) => ({ data }),
      (error) => ({ error: describeError(error) }),
    );
    onAnswer({ ...answer, question });
    const next = waiting as { question: string } | null;
    if (next?.question === question) await sleep(performance.now() - startedAt);
  });
  return (next: typeof waiting) => {
    waiting = next;
    drain();
  };
}

/**
 * The reply to a question about a result that moves on. The last reply stays while only `moment`
 * or `revision` changes, and says itself which step it is of. That to another question never does.
 */
export function useAnswer<Name extends CommandName>(
  name: Name,
  input: Input<Name> | null,
  moment: Partial<Input<Name>>,
  revision: number,
): Answer<Output<Name>> {
  const [answer, setAnswer] = useState<Answer<Output<Name>> & { question?: string }>({});
  const [request] = useState(() => createAsker<Output<Name>>(setAnswer));
  const question = JSON.stringify(input);
  const inputJson = input && JSON.stringify({ ...input, ...moment });
  useEffect(() => {
    if (inputJson)
      request({ question, ask: () => call(name, JSON.parse(inputJson) as Input<Name>) });
    return () => request(null);
  }, [name, request, question, inputJson, revision]);
  return answer.question === question ? answer : {};
}
