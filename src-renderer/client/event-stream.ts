import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { sleep } from './scheduling';
import { authorization } from './token';
import type { WorkbenchEvent } from './types';

export type Connection = 'connecting' | 'connected' | 'reconnecting' | 'refused';

interface EventHandlers {
  onConnection(connection: Connection): void;
  /** Events may have been missed, so all state must be loaded again. */
  onReset(): void;
  onEvent(event: WorkbenchEvent): void;
}

const RETRY_MILLISECONDS = 1000;

async function readMessages(response: Response, onMessage: (message: EventSourceMessage) => void) {
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const parser = createParser({ onEvent: onMessage });
  for (;;) {
    const chunk = await reader.read().catch(() => null);
    if (!chunk || chunk.done) return;
    parser.feed(chunk.value);
  }
}

/** Follows the service's events for the life of the page, resuming after every drop. */
export async function followEvents(handlers: EventHandlers): Promise<void> {
  let lastId: string | undefined;

  function deliver(message: EventSourceMessage) {
    lastId = message.id ?? lastId;
    try {
      if (message.event === 'reset') handlers.onReset();
      else if (message.data) handlers.onEvent(JSON.parse(message.data) as WorkbenchEvent);
    } catch (error) {
      // One bad event must not end the stream.
      reportError(error);
    }
  }

  for (;;) {
    const headers = { ...authorization(), ...(lastId && { 'Last-Event-ID': lastId }) };
    const response = await fetch('/events', { headers }).catch(() => null);
    if (response?.status === 401 || response?.status === 403) {
      handlers.onConnection('refused');
      return;
    }
    if (response?.ok) {
      handlers.onConnection('connected');
      await readMessages(response, deliver);
    }
    handlers.onConnection('reconnecting');
    await sleep(RETRY_MILLISECONDS);
  }
}
