import { expect, test } from 'vitest';
import { createMessageParser } from './sse-parser';

const STREAM = 'event: reset\nid: a:0\ndata: {}\n\nid: a:1\r\ndata: {"x":\r\ndata: "y: z"}\r\n\r\n';

test('gives the same messages wherever the stream is cut', () => {
  for (let cut = 0; cut <= STREAM.length; cut++) {
    const parse = createMessageParser();
    expect([...parse(STREAM.slice(0, cut)), ...parse(STREAM.slice(cut))]).toEqual([
      { event: 'reset', id: 'a:0', data: '{}' },
      { id: 'a:1', data: '{"x":\n"y: z"}' },
    ]);
  }
});

test('a keep-alive comment carries nothing', () => {
  expect(createMessageParser()(': ping\n\n')).toEqual([{}]);
});
