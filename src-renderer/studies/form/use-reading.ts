import { useEffect, useState } from 'react';

const PAUSE_MILLISECONDS = 150;

/** What `read` makes of the typing once that pauses, or why it cannot. `read` must be memoised. */
export function useReading(read: () => Promise<string>) {
  const [reading, setReading] = useState({ text: '', isRefused: false });
  useEffect(() => {
    let isLatest = true;
    const timer = setTimeout(() => {
      read().then(
        (text) => isLatest && setReading({ text, isRefused: false }),
        (error: Error) => isLatest && setReading({ text: error.message, isRefused: true }),
      );
    }, PAUSE_MILLISECONDS);
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  }, [read]);
  return reading;
}
