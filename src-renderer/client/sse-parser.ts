export interface StreamMessage {
  id?: string;
  event?: string;
  data?: string;
}

function parseMessage(block: string): StreamMessage {
  const message: StreamMessage = {};
  for (const line of block.split(/\r?\n/)) {
    const [, field, value] = /^(id|event|data): ?(.*)$/s.exec(line) ?? [];
    if (field === 'id' || field === 'event') message[field] = value;
    if (field === 'data') message.data = message.data ? `${message.data}\n${value}` : value;
  }
  return message;
}

/** Splits server-sent events out of text that arrives in arbitrary chunks. */
export function createMessageParser(): (chunk: string) => StreamMessage[] {
  let unfinished = '';
  return (chunk) => {
    const blocks = (unfinished + chunk).split(/\r?\n\r?\n/);
    unfinished = blocks.pop() ?? '';
    return blocks.map(parseMessage);
  };
}
