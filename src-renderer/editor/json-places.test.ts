import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changeBetween, spanOfPointer, textValueAt } from './json-places';

const TEXT = `{ // note
  "a/b": 1,
  "list": [{
    "module": "x",
    "part": "Structure.left"
  }]
}`;

test.each([
  ['/a~1b', '"a/b": 1'],
  ['/list', '"list"'],
  ['/list/0', '"module": "x"'],
  ['/list/0/part', '"part": "Structure.left"'],
  ['/list/0/missing/deeper', '"module": "x"'],
])('%s underlines %s', (pointer, underlined) => {
  const { start, end } = spanOfPointer(TEXT, pointer);
  expect(TEXT.slice(start, end)).toBe(underlined);
});

test('only a string value is found under the cursor', () => {
  const at = (word) => textValueAt(TEXT, TEXT.indexOf(word));
  expect(['left', 'part', 'note'].map(at)).toEqual(['Structure.left', undefined, undefined]);
});

test('the change between two texts turns one into the other', () => {
  const text = fc.array(fc.constantFrom('a', 'b', '\r\n', '😀')).map((pieces) => pieces.join(''));
  const property = fc.property(text, text, (before, after) => {
    const change = changeBetween(before, after);
    expect(before.slice(0, change.start) + change.text + before.slice(change.end)).toBe(after);
  });
  fc.assert(property, { seed: 5, numRuns: 1000 });
});
