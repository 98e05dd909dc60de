import { expect, test } from 'vitest';
import { encodeBinaryReply } from '../../src-main/platform/binary-reply';
import { decodeReply } from './decode-reply';

test('reads back what the service encodes', () => {
  const reply = {
    name: 'Träger',
    ids: Uint32Array.of(1, 2, 3),
    fields: [{ values: Float64Array.of(Math.PI, NaN), range: [-Infinity, 1] }],
    empty: new Float32Array(),
    settings: { $array: 'mine' },
  };
  const bytes = new Uint8Array(Buffer.concat(encodeBinaryReply(reply)));
  expect(decodeReply(bytes.buffer)).toEqual(reply);
});
