import { useEffect, useState } from 'react';

const PAUSE_MILLISECONDS = 300;

/** The value as it was when typing last paused. */
export function useSettled(value: number): number {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
