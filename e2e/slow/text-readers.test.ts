import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { findFormulaFault } from '../../src-main/cases/formula';
import { JsonDocument } from '../../src-main/cases/json-document';
import { toCaseUnits } from '../../src-main/cases/quantities/convert';
import { DIMENSIONS } from '../../src-main/cases/quantities/dimensions';
import { compileExpression } from '../../src-main/mesh/select/expression';
import { damaged, withOddValue } from '../../src-main/mesh/testing/damage';
import { EXAMPLES } from '../../src-main/pipelines/catalog';
import { parsePipeline } from '../../src-main/pipelines/parse';
import { WorkbenchError } from '../../src-main/platform/errors';

const pipelines = Object.values(EXAMPLES);
const damagedJson = fc.oneof(
  damaged(pipelines.map((text) => Buffer.from(text))).map(String),
  withOddValue(pipelines.map((text) => parse(text))),
);

const WORDS = '1 0 2.5 1e308 x t pi kN mm m3 degC K ( ) ( ) * / ^ ** % - + , < == if else and not';
const CALLS = 'sin( pow( sqrt( atan2( abs( min( constructor __proto__ _0 . [ " ² °';
const word = fc.constantFrom(...`${WORDS} ${CALLS}`.split(' '));
const formulas = fc.oneof(
  { weight: 20, arbitrary: fc.array(word, { maxLength: 7 }).map((words) => words.join(' ')) },
  // Long and deeply nested, on either side of the limits.
  fc.tuple(word, word, fc.nat(700)).map(([a, b, count]) => `${a.repeat(count)}1${b.repeat(count)}`),
);
const dimensions = fc.constantFrom(...Object.keys(DIMENSIONS));

function readQuantity([text, dimension]) {
  const value = toCaseUnits(text, dimension, 'mm-N-t-s');
  if (typeof value === 'number') expect(Number.isFinite(value)).toBe(true);
  else expect(findFormulaFault(value)).toBeUndefined();
}

test.each([
  ['a JSON file', damagedJson, (text) => new JsonDocument('a.json', text), /line \d+/],
  ['a pipeline', damagedJson, (text) => parsePipeline('a.json', text), /line \d+/],
  ['a quantity or formula', fc.tuple(formulas, dimensions), readQuantity, /^In "/],
  ["a selector's expression", formulas, (text) => compileExpression(text)(1, 2, 3), /\w/],
])('%s is read or refused clearly', (_, inputs, read, message) => {
  const property = fc.property(inputs, (input) => {
    try {
      read(input);
    } catch (error) {
      if (!(error instanceof WorkbenchError)) throw error;
      expect(error.message).toMatch(message);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 5000 });
});
