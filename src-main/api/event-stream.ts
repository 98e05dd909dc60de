import type { ServerResponse } from 'node:http';
import type { EventLog, WorkbenchEvent } from '../platform/events';

const KEEP_ALIVE_MS = 15_000;
// A client this far behind is dropped; it resumes or starts afresh when it reconnects.
const MAX_UNSENT_BYTES = 8 * 1024 * 1024;

/** `lastSeen` is the id of an event, or its bare number. */
function missedEvents(events: EventLog, lastSeen: string | undefined) {
  const match = /^(?:(\w+):)?(\d+)$/.exec(lastSeen ?? '');
  const isOurs = match && (match[1] ?? events.epoch) === events.epoch;
  return isOurs ? events.after(Number(match[2])) : undefined;
}

/** Server-sent events. A `reset` tells the client that it must load all state again. */
export function streamEvents(events: EventLog, lastSeen: string | undefined, to: ServerResponse) {
  const write = (text: string) => {
    if (to.writableLength > MAX_UNSENT_BYTES) to.destroy();
    else to.write(text);
  };
  const send = (event: WorkbenchEvent) =>
    write(`id: ${events.epoch}:${event.sequence}\ndata: ${JSON.stringify(event)}\n\n`);

  to.writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' });
  to.flushHeaders();
  const missed = missedEvents(events, lastSeen);
  if (missed) missed.forEach(send);
  else write(`event: reset\nid: ${events.epoch}:${events.lastSequence}\ndata: {}\n\n`);

  const unsubscribe = events.subscribe(send);
  const keepAlive = setInterval(() => write(':\n\n'), KEEP_ALIVE_MS);
  to.on('close', () => {
    unsubscribe();
    clearInterval(keepAlive);
  });
}
