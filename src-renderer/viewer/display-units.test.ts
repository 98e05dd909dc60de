import { expect, test } from 'vitest';
import { displayUnitOf } from './display-units';

const CHOSEN = { stress: 'kPa', length: 'mm', force: 'kN', temperature: 'degC' };

test.each([
  ['SI', 'K', 'VON_MISES_STRESS', 2000, 2, 'kPa'],
  ['mm-N-t-s', 'K', 'VON_MISES_STRESS', 2, 2000, 'kPa'],
  ['SI', 'K', 'DISPLACEMENT', 0.5, 500, 'mm'],
  ['mm-N-t-s', 'K', 'DISPLACEMENT', 0.5, 0.5, 'mm'],
  ['SI', 'K', 'REACTION', 500, 0.5, 'kN'],
  ['SI', 'K', 'VELOCITY', 3, 3, 'm/s'],
  ['SI', 'K', 'TEMPERATURE', 300, 26.85, '°C'],
  ['SI', 'degC', 'TEMPERATURE', 20, 20, '°C'],
  ['SI', null, 'TEMPERATURE', 300, 300, ''],
  [null, 'K', 'DISPLACEMENT', 0.5, 0.5, ''],
])('in %s and %s, a %s of %d reads %d %s', (units, temperatureScale, name, value, shown, label) => {
  const description = { units, analysis_type: 'structural' };
  const unit = displayUnitOf(name, { description, temperatureScale }, CHOSEN);
  expect([unit.convert(value), unit.label]).toEqual([expect.closeTo(shown, 10), label]);
});
