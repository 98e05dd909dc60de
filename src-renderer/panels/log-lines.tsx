import { useLayoutEffect, useRef, useState } from 'react';

const LINE_HEIGHT = 18;
const LINES_ABOVE = 20;
const DRAWN_LINES = 100;
/** Browsers cannot scroll through more than some millions of pixels. */
const MOST_HEIGHT = 10_000_000;

function toneOf(line: string): string | undefined {
  if (/\berror\b|Error:|Traceback/i.test(line)) return 'log-error';
  return /warning|not converge|ATTENTION/i.test(line) ? 'log-warning' : undefined;
}

/** Draws only the lines in view, and stays at the end unless the person scrolls up. */
export function LogLines({ lines, revision }: { lines: string[]; revision: number }) {
  const scroller = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  const [scroll, setScroll] = useState({ top: 0, height: 0 });

  function measure(element: HTMLDivElement) {
    isAtEnd.current = element.scrollHeight - element.scrollTop - element.clientHeight < LINE_HEIGHT;
    setScroll({ top: element.scrollTop, height: element.clientHeight });
  }

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || !isAtEnd.current) return;
    element.scrollTop = element.scrollHeight;
    measure(element);
  }, [revision]);

  const fullHeight = lines.length * LINE_HEIGHT;
  const height = Math.min(fullHeight, MOST_HEIGHT);
  const squeezed = ((fullHeight - height) * scroll.top) / Math.max(height - scroll.height, 1);
  const first = Math.max(Math.floor((scroll.top + squeezed) / LINE_HEIGHT) - LINES_ABOVE, 0);
  return (
    <div
      ref={scroller}
      className="log selectable"
      role="log"
      aria-live="off"
      tabIndex={0}
      onScroll={(event) => measure(event.currentTarget)}
    >
      <div style={{ height }}>
        <pre style={{ top: first * LINE_HEIGHT - squeezed, lineHeight: `${LINE_HEIGHT}px` }}>
          {lines.slice(first, first + DRAWN_LINES).map((line, index) => (
            <span key={first + index} className={toneOf(line)}>{`${line}\n`}</span>
          ))}
        </pre>
      </div>
    </div>
  );
}
