import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatKratosJson } from './format-json';
import { JsonDocument } from './json-document';

const SEEDED = { seed: 7, numRuns: 200 };
const plain = (value) => JSON.parse(JSON.stringify(value));
const settings = fc.dictionary(fc.stringMatching(/^[a-zé ]{1,8}$/), fc.jsonValue({ maxDepth: 3 }));

describe('JsonDocument', () => {
  test('an edit adds its value and keeps comments, line ends, the BOM and all else', () => {
    const layout = fc.record({
      indent: fc.constantFrom('  ', '    ', '\t'),
      end: fc.constantFrom('\n', '\r\n'),
      bom: fc.constantFrom('', '\uFEFF'),
      comments: fc.array(fc.nat(), { maxLength: 5 }),
    });
    const property = fc.property(
      settings,
      fc.array(settings, { maxLength: 2 }),
      layout,
      (other, list, style) => {
        const lines = JSON.stringify({ other, list }, null, style.indent).split('\n');
        style.comments.forEach(
          (place, index) => (lines[place % lines.length] += ` /* note ${index} */`),
        );
        const before = new JsonDocument('case.json', style.bom + lines.join(style.end));

        const after = before.with(['list', -1], { value: '1e6*t' });

        expect(plain(after.value)).toEqual(plain({ other, list: [...list, { value: '1e6*t' }] }));
        style.comments.forEach((_, index) => expect(after.text).toContain(`/* note ${index} */`));
        expect(
          after.text.startsWith(before.text.split(`${style.end}${style.indent}"list"`)[0]),
        ).toBe(true);
        expect(after.text.replaceAll(style.end, '')).not.toMatch(/[\r\n]/);
      },
    );
    fc.assert(property, SEEDED);
  });

  test('a cut file is refused with a line, never misread', () => {
    const property = fc.property(settings, fc.nat(), (value, place) => {
      const text = JSON.stringify(value, null, 2);
      expect(() => new JsonDocument('case.json', text.slice(0, place % text.length))).toThrow(
        /line \d+/,
      );
    });
    fc.assert(property, SEEDED);
  });

  test.each([
    ['{\n"a": 1, // why\n}', /line 2: a comma stands before }/],
    ['{\n\n"a": 1,5}', /line 3: a number has a decimal comma/],
    ['{\r\n“a”: 1}', /line 2: invalid symbol/],
    ['[1]', /does not hold a JSON object/],
    ['['.repeat(1e5), /nests deeper/],
  ])('names the fault (%#)', (text, expected) => {
    expect(() => new JsonDocument('case.json', text)).toThrow(expected);
  });

  test('refuses to edit under a repeated key, of which Kratos reads only the last', () => {
    const document = new JsonDocument('case.json', '{"list": [],\n"list": []}');
    expect(() => document.with(['list', -1], 1)).toThrow(/line 2: "list" is given twice/);
  });
});

describe('formatKratosJson', () => {
  test('keeps every value', () => {
    const property = fc.property(
      settings,
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      (other, number) => {
        const document = { other, Variables: { number } };
        expect(plain(JSON.parse(formatKratosJson(document)))).toEqual(plain(document));
      },
    );
    fc.assert(property, SEEDED);
  });

  test('writes material values as reals, and counts as integers', () => {
    const text = formatKratosJson({ domain_size: 2, Variables: { A: 15, B: 2.1e11 } });
    expect(text.replace(/\s/g, '')).toBe('{"domain_size":2,"Variables":{"A":15.0,"B":2.1e11}}');
  });
});
