import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findFormulaFault } from './formula';

test.each([
  '1.0e6*t',
  '6*y*(1-y)*sin(pi*t*0.5)',
  '-(t^2)',
  '(-t)**2',
  '2^-t',
  '0-t^2',
  'pow(x, 2)',
  '5 if t>1 else .5',
])('accepts %s', (formula) => expect(findFormulaFault(formula)).toBeUndefined());

test.each(['-t^2', 'exp(-(x-1)**2)', '3*-t^2', '2^3^t', 'log(t)', '1,5*t', 'sin(1,5)'])(
  'knows that Kratos misreads %s',
  (formula) => expect(findFormulaFault(formula)?.isMisread).toBe(true),
);

test.each(['', '2t', 't+', '(t', 'max(t,1)', 'T', '__import__("os")', '5 kN', '('.repeat(5000)])(
  'refuses what Kratos would (%#)',
  (formula) => expect(findFormulaFault(formula)?.isMisread).toBe(false),
);

test('accepts every fully bracketed formula, and refuses it cut short', () => {
  const { formula } = fc.letrec((tie) => ({
    formula: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('x', 't', 'pi', '2', '1.5e-3'),
      fc
        .tuple(tie('formula'), fc.constantFrom(...'+-*/^'), tie('formula'))
        .map((parts) => `(${parts.join(' ')})`),
      fc
        .tuple(fc.constantFrom('sin', 'sqrt', '-'), tie('formula'))
        .map(([name, inner]) => `(${name}(${inner}))`),
    ),
  }));
  const property = fc.property(formula, (text) => {
    expect(findFormulaFault(text)).toBeUndefined();
    expect(findFormulaFault(`(${text}`)).toBeDefined();
  });
  fc.assert(property, { seed: 7 });
});
