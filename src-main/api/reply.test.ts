import { expect, test } from 'vitest';
import { shapeReply } from './reply';

const count = (length) => Array.from({ length }, (_, index) => index);
const brief = (reply, verbatim) => shapeReply(reply, { fullArrays: false, verbatim });

test('an array is summarised from its 25th entry, at any depth', () => {
  expect(brief({ a: count(24) })).toEqual({ a: count(24) });
  expect(brief({ rows: [{ a: new Float64Array(count(25)) }] }).rows[0].a).toEqual({
    _array: true,
    shape: [25],
    min: 0,
    max: 24,
    l2_norm: 70,
    head: count(8),
  });
  expect(brief({ points: count(9).map(() => [1, 2, 3]) }).points.shape).toEqual([9, 3]);
});

test('ids, lists of objects and documents stay whole', () => {
  const reply = {
    node_ids: count(30),
    jobs: count(30).map((id) => ({ id })),
    file: { a: count(30) },
  };
  expect(brief(reply, ['file'])).toEqual(reply);
  expect(shapeReply({ a: new Uint32Array(30) }, { fullArrays: true }).a).toHaveLength(30);
});

test('a number that is not finite shows as such, in a summary too', () => {
  expect(brief({ a: [1, NaN, -Infinity] })).toEqual({ a: [1, 'NaN', '-Infinity'] });
  expect(brief({ a: [...count(30), NaN] }).a).toMatchObject({ min: 'NaN', max: 'NaN' });
});
