import { useEffect, useState } from 'react';
import { call, describeError } from '../client/call';
import type { ErrorDescription, MeshPreview } from '../client/types';
import type { Order } from './cad-fields';
import type { ImportSource } from './import-source';

interface Answer {
  preview?: MeshPreview;
  error?: ErrorDescription;
}

/** What a file holds. Empty until the answer for these very arguments is there. */
export function usePreview(source: ImportSource, size?: number, order?: Order): Answer {
  const [answer, setAnswer] = useState<Answer & { question?: string }>({});
  const question = `${size} ${order}`;
  useEffect(() => {
    // Reading a large file ends with the dialog.
    const asking = new AbortController();
    const { signal } = asking;
    call('preview_mesh', { ...source, size, order }, signal).then(
      (preview) => signal.aborted || setAnswer({ question, preview }),
      (error) => signal.aborted || setAnswer({ question, error: describeError(error) }),
    );
    return () => asking.abort();
  }, [source, size, order, question]);
  return answer.question === question ? answer : {};
}
