import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { WorkbenchError } from '../platform/errors';
import { hashOf } from './cache';
import { EXAMPLES } from './catalog';
import { pipelineJsonSchema, SCHEMA_FILE, type Check } from './definition';
import { needsOf, sortStages } from './graph';
import { parsePipeline } from './parse';
import type { Row, StageOutput } from './schema';
import { judge } from './stages/gate';

const SOLVE = '"kind": "solve", "responses": [{"name": "tip", "variable": "U", "point": [0, 0]}]';

/** Each stage is on a line of its own, from line 2. */
const fileOf = (...stages: string[]) => `{"version": 1, "stages": {\n${stages.join(',\n')}\n}}`;
const gate = (check: string) => `"g": {"kind": "gate", "checks": [{"stage": "a", ${check}}]}`;

describe('a pipeline file', () => {
  it('has a published schema', async () => {
    const text = `${JSON.stringify(pipelineJsonSchema(), null, 2)}\n`;
    await expect(text).toMatchFileSnapshot(`../../docs/${SCHEMA_FILE}`);
  });

  it('reads the same with a BOM, CRLF and tabs', () => {
    for (const text of Object.values(EXAMPLES)) {
      const saved = `\uFEFF${text.replaceAll('\n', '\r\n').replaceAll('  ', '\t')}`;
      expect(parsePipeline('p', saved)).toEqual(parsePipeline('p', text));
    }
  });

  it("is valid in the manual's example", () => {
    const [, text] = /```jsonc\n(.*?)```/s.exec(readFileSync('docs/pipelines.md', 'utf8')) ?? [];
    expect(Object.keys(parsePipeline('p', text).stages)).toHaveLength(4);
  });

  it.each([
    [['"a": {"kind": "solve",}'], 'line 2: a comma'],
    [['"a": {"kind": "solve"}', '"a": {"kind": "solve"}'], 'line 3: "a" is given twice'],
    [['"a": {"kind": "solve"}', '"b": {"kind": "slove"}'], 'line 3: /stages/b/kind'],
    [['"a": {"kind": "solve", "need": []}'], 'line 2: "need" is no key'],
    [['"a": {"kind": "gate"}'], '/stages/a/checks is missing'],
    [['"../a": {"kind": "solve"}'], 'must be a letter'],
    [['"a": {"kind": "solve", "needs": ["toString"]}'], 'unknown stage "toString"'],
    [['"a": {"kind": "solve"}', '"b": {"kind": "solve", "mesh": "a"}'], '"a" is a solve stage'],
    [['"a": {"kind": "mesh"}'], 'must make one mesh'],
    [
      ['"a": {"kind": "solve", "needs": ["b"]}', '"b": {"kind": "report", "needs": ["a"]}'],
      'a → b → a',
    ],
    [
      ['"a": {"kind": "solve", "responses": [{"name": "x", "kind": "max"}]}'],
      '0/variable is missing',
    ],
    [
      [`"a": {${SOLVE}}`, gate('"response": "top", "max": 1')],
      'line 3: stage "a" has no response "top"',
    ],
    [[`"a": {${SOLVE}}`, gate('"response": "tip"')], 'no limit'],
    [[`"a": {${SOLVE}}`, gate('"response": "tip", "equals": 1')], 'a tolerance'],
    [[`"a": {${SOLVE}}`, gate('"response": "tip", "of": "gci", "max": 1')], 'mesh study'],
    [[], 'there are 0 stages'],
  ])('names the fault in %s', (stages, message) => {
    expect(() => parsePipeline('p', fileOf(...stages))).toThrow(message);
  });

  it('is read or refused clearly, whatever is cut out of it', () => {
    const cuts = fc.tuple(fc.constantFrom(...Object.values(EXAMPLES)), fc.nat(1600), fc.nat(60));
    const property = fc.property(cuts, ([text, start, length]) => {
      try {
        parsePipeline('p', text.slice(0, start) + text.slice(start + length));
      } catch (error) {
        expect(error).toBeInstanceOf(WorkbenchError);
        expect(String(error)).toMatch(/line \d+/);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  it('orders stages after their needs, or finds a true cycle', () => {
    const graphs = fc.array(fc.array(fc.nat(5), { maxLength: 2 }), { minLength: 6, maxLength: 6 });
    const property = fc.property(graphs, (graph) => {
      const stages = Object.fromEntries(
        graph.map((needs, index) => [
          `s${index}`,
          { kind: 'report' as const, needs: needs.map((need) => `s${need}`) },
        ]),
      );
      const { order, cycle } = sortStages(stages);
      if (cycle) {
        const isChain = cycle.slice(1).every((next, at) => stages[cycle[at]].needs.includes(next));
        return isChain && cycle[0] === cycle.at(-1);
      }
      return order.every((name, at) =>
        needsOf(stages[name]).every((need) => order.slice(0, at).includes(need)),
      );
    });
    fc.assert(property, { seed: 1 });
  });
});

it('hashes settings whatever the order of their keys', () => {
  expect(hashOf({ a: 1, b: [{ c: 1, d: 2 }] })).toBe(hashOf({ b: [{ d: 2, c: 1 }], a: 1 }));
  expect(hashOf({ a: [1, 2] })).not.toBe(hashOf({ a: [2, 1] }));
});

describe('a gate', () => {
  const check = (limits: Partial<Check>): Check => {
    return { stage: 's', response: 'tip', of: 'value', variant: 'all', ...limits };
  };
  const output = (values: (number | null)[], outcome: Row['outcome'] = 'converged') => {
    const rows = values.map((tip) => ({ job_id: 'j', outcome, parameters: {}, values: { tip } }));
    return { summary: '', warnings: [], rows } satisfies StageOutput;
  };

  it('judges by the worst variant', () => {
    const source = output([1, -3, 2]);
    expect(judge(check({ max: 2 }), source)).toMatchObject({ passed: true, value: 2 });
    expect(judge(check({ max: 2, of: 'abs' }), source)).toMatchObject({ passed: false, value: 3 });
    expect(judge(check({ min: 0 }), source).subject).toBe('value of tip in s, variant 1');
    expect(judge(check({ equals: -2.9, rtol: 0.05, variant: 1 }), source).passed).toBe(true);
    expect(judge(check({ equals: 2.2, atol: 0.1, variant: 'last' }), source).passed).toBe(false);
  });

  it('never passes on a value that cannot be relied on', () => {
    const levels = { observed_order: null, extrapolated: null, gci: null, message: 'It grows.' };
    const diverging = { tip: { ...levels, verdict: 'diverging' as const } };
    const sources = [
      undefined,
      output([]),
      ...[null, NaN, -Infinity].map((bad) => output([1, bad])),
      ...(['not_converged', 'unchecked', null] as const).map((outcome) => output([1], outcome)),
      { ...output([1, 2, 4]), convergence: diverging },
    ];
    for (const source of sources) {
      expect(judge(check({ max: 10 }), source)).toMatchObject({ passed: false, value: null });
    }
    for (const other of [{ variant: 1 }, { response: 'other' }, { of: 'gci' as const }]) {
      expect(judge(check({ max: 10, ...other }), output([1])).passed).toBe(false);
    }
  });
});
