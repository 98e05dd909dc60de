import { useEffect, useState } from 'react';
import { call, describeError } from './call';
import type { CommandName, ErrorDescription, Input, Output } from './types';

interface Answer<Data> {
  data?: Data;
  error?: ErrorDescription;
}

/**
 * The reply to a read-only command. The last one stays until that for a new input arrives.
 * A new `revision` asks again.
 */
export function useQuery<Name extends CommandName>(name: Name, input: Input<Name>, revision = 0) {
  const [answer, setAnswer] = useState<Answer<Output<Name>>>({});
  const inputJson = JSON.stringify(input);
  useEffect(() => {
    let isLatest = true;
    call(name, JSON.parse(inputJson) as Input<Name>).then(
      (data) => isLatest && setAnswer({ data }),
      (error) => isLatest && setAnswer({ error: describeError(error) }),
    );
    return () => {
      isLatest = false;
    };
  }, [name, inputJson, revision]);
  return answer;
}
