import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findFormulaFault } from '../formula';
import { toCaseUnits } from './convert';
import { DIMENSIONS } from './dimensions';
import { evaluate } from './formula-values';

const MM = 'mm-N-t-s';
const seeded = { seed: 6, numRuns: 300 };

test.each([
  ['210 GPa', 'pressure', 210e9, 210e3],
  ['210GPa', 'pressure', 210e9, 210e3],
  ['1 mPa', 'pressure', 1e-3, 1e-9],
  ['5 N/mm²', 'pressure', 5e6, 5],
  ['-5 kN', 'force', -5000, -5000],
  ['2 kN m', 'moment', 2000, 2e6],
  ['7.85 g/cm^3', 'density', 7850, 7.85e-9],
  ['7850 kg/m3', 'density', 7850, 7.85e-9],
  ['5N/mm2', 'pressure', 5e6, 5],
  ['25 W/m2K', 'film_coefficient', 25, 0.025],
  ['7.85e-9 t/mm^3', 'density', 7850, 7.85e-9],
  ['25 W/(m^2*K)', 'film_coefficient', 25, 0.025],
  ['25 W/m²K', 'film_coefficient', 25, 0.025],
  ['1.2e-5 /degC', 'thermal_expansion', 1.2e-5, 1.2e-5],
  ['-40 °F', 'temperature', 233.15, 233.15],
  ['20 degC + 5 K', 'temperature', 298.15, 298.15],
  ['180 deg', 'angle', 3.14159265358979, 3.14159265358979],
  ['1e6*t', 'force', '1e6*t', '1e6*t'],
])('%s is converted', (text, dimension, inSi, inMillimetres) => {
  expect(toCaseUnits(text, dimension, 'SI')).toBe(inSi);
  expect(toCaseUnits(text, dimension, MM)).toBe(inMillimetres);
});

test.each([
  ['5 kg', 'force', /no force/],
  ['10 kPa * x', 'pressure', /x, y and z are lengths/],
  ['x mm', 'length', /out of place/],
  ['1,5 kN', 'force', /comma/],
  ['5 mpa', 'pressure', /capitals/],
  ['5 kN + 3', 'force', /unlike/],
  ['5 kN * sin(x)', 'force', /plain number/],
  ['5 kN * -t^2', 'force', /\(-a\)\^b/],
  ['10^3 kN', 'force', /exponent/],
  ['20 degC * t', 'temperature', /start a sum/],
  ['20 degC + 5 degC', 'temperature', /start a sum/],
  ['-300 degC', 'temperature', /absolute zero/],
  ['5 kN if x > 1 else 0', 'force', /unlike/],
  ['5 kN / 0', 'force', /finite/],
])('%s is refused', (text, dimension, reason) => {
  expect(() => toCaseUnits(text, dimension, MM)).toThrow(reason);
});

test('a unit needs a known system', () => {
  expect(() => toCaseUnits('5 kN', 'force', null)).toThrow(/not known/);
});

test("each dimension's symbols are one in their own system", () => {
  for (const [dimension, symbols] of Object.entries(DIMENSIONS)) {
    for (const system of ['SI', MM]) {
      const text = `1 ${symbols[system].replace(/^1/, '').replace('(t*', '(tonne*')}`;
      expect(toCaseUnits(text, dimension, system), text).toBe(1);
    }
  }
});

test('a formula means the same in both systems, and Kratos can read it', () => {
  const size = fc.integer({ min: 1, max: 999 });
  const factor = size.chain((n) =>
    fc.constantFrom(
      [`x / (${n} mm)`, (x) => x / (n / 1000)],
      [`(x / ${n} cm)^2`, (x) => (x / (n / 100)) ** 2],
      [`sqrt(x * ${n} in) / 1 m`, (x) => Math.sqrt(x * n * 0.0254)],
      [`cos(${n} deg * t)`, (_, t) => Math.cos((n * Math.PI * t) / 180)],
      [`exp(-t / ${n} min)`, (_, t) => Math.exp(-t / (60 * n))],
      [`(${n} - t)`, (_, t) => n - t],
    ),
  );
  const place = fc.double({ min: 0.01, max: 3, noNaN: true });
  const property = fc.property(
    size,
    fc.array(factor, { maxLength: 4 }),
    place,
    place,
    (n, factors, x, t) => {
      const product = [`-${n} kPa`, ...factors.map(([text]) => text)].join(' * ');
      const expected = t > 1 ? factors.reduce((value, [, of]) => value * of(x, t), -1000 * n) : 0;
      for (const [system, metre, pascal] of [
        ['SI', 1, 1],
        [MM, 1000, 1e-6],
      ]) {
        const formula = toCaseUnits(`${product} if t > 1000 ms else 0`, 'pressure', system);
        expect(findFormulaFault(formula)).toBeUndefined();
        const error = Math.abs(evaluate(formula, [x * metre, 0, 0], t) / pascal - expected);
        expect(error).toBeLessThanOrEqual(1e-9 * (Math.abs(expected) + 1));
      }
    },
  );
  fc.assert(property, seeded);
});

test('any text gives a value or a refusal', () => {
  const word = fc.constantFrom(
    ...'5 1e3 kN mm t x ( ) * / ^ - + , degC sin if else > . _0 ° constructor'.split(' '),
  );
  const property = fc.property(fc.array(word, { maxLength: 7 }), (words) => {
    let outcome;
    try {
      outcome = String(toCaseUnits(words.join(' '), 'force', MM));
    } catch (error) {
      return error.type === 'ValidationError';
    }
    return !findFormulaFault(outcome);
  });
  fc.assert(property, { ...seeded, numRuns: 3000 });
});
