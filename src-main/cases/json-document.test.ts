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

  test('any edits give the values that they should, and keep every comment outside them', () => {
    const edit = fc.record({
      op: fc.constantFrom('set', 'remove', 'insert', 'move'),
      place: fc.nat(),
      value: fc.jsonValue({ maxDepth: 2 }),
    });
    const gap = fc.constantFrom(' ', '', '\n  ', ' /* kept */ ', ' // kept\r\n\t');
    const list = fc.array(fc.jsonValue({ maxDepth: 1 }), { maxLength: 4 });
    const gaps = fc.array(gap, { minLength: 1, maxLength: 9 });
    const property = fc.property(list, gaps, fc.array(edit), (items, spaces, edits) => {
      let used = 0;
      const spaced = (text) =>
        spaces[used++ % spaces.length] + text + spaces[used++ % spaces.length];
      const members = items.map((item, i) => `"k${i}": ${JSON.stringify(item)}`);
      const text = `{"list": [${items.map((item) => spaced(JSON.stringify(item)))}${spaced('')}],
        "map": {${members.map(spaced)}${spaced('')}}}`;
      let document = new JsonDocument('case.json', text);
      const model = plain(document.value);
      for (const { op, place, value } of edits) {
        const [key, index] = [`k${place % 5}`, place % (model.list.length + 1)];
        if (op === 'set') {
          document = document.with(['map', key], value);
          model.map[key] = value;
        } else if (op === 'insert') {
          document = document.with(['list', index], value, { insert: true });
          model.list.splice(index, 0, value);
        } else if (op === 'remove') {
          document = document.without(['list', index]).without(['map', key]);
          model.list.splice(index, 1);
          delete model.map[key];
        } else if (key in model.map) {
          document = document.moved(['map', key], ['deep', 'er', key]);
          ((model.deep ??= {}).er ??= {})[key] = model.map[key];
          delete model.map[key];
        }
      }
      expect(plain(document.value)).toEqual(plain(model));
      expect(document.text.split('kept').length).toBe(text.split('kept').length);
    });
    fc.assert(property, SEEDED);
  });

  test('a changed or renamed value leaves the rest of its line as it was', () => {
    const text = '{\n    "a"   : 1,   // why\n    "end_time" : 2.5\n}';
    const edited = new JsonDocument('case.json', text).with(['end_time'], 3).moved(['a'], ['b']);
    expect(edited.text).toBe('{\n    "b"   : 1,   // why\n    "end_time" : 3.0\n}');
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

test('an object inherits no key, and can be quoted where a text was expected', () => {
  const { value } = new JsonDocument('a.json', '{"name": {}, "__proto__": {"a": 1}}');
  expect(Object.keys(value)).toEqual(['name', '__proto__']);
  expect([value.constructor, value.a, String(value.name)]).toEqual([undefined, undefined, '{…}']);
});
