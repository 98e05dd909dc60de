import { expect, test } from 'vitest';
import { declaredUnit } from './declared-unit';

const step = (unit) =>
  Buffer.from(`#1=(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.CENTI.,.METRE.));
#2=(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.));\r
#31 = ( ${unit} LENGTH_UNIT()\r\n NAMED_UNIT(*) );
#4=(GLOBAL_UNIT_ASSIGNED_CONTEXT\n((#2,#31)));`);

test.each([
  ['SI_UNIT(.MILLI.,.METRE.)', 'mm'],
  ['SI_UNIT( $, .METRE. )', 'm'],
  ["CONVERSION_BASED_UNIT('inch',#9)", 'in'],
  ["CONVERSION_BASED_UNIT('METRE',#9)", 'm'],
  ["CONVERSION_BASED_UNIT('MILLIMETRE',#9)", 'mm'],
])('a STEP file in %s', (unit, expected) => {
  expect(declaredUnit(step(unit), 'step')).toBe(expected);
});

test('an IGES file whose texts hold the delimiter', () => {
  const line = `${'1H,,1H;,3Ha,b,1H,,,,32,308,15,308,15,,1.,1,2HIN;'.padEnd(72)}G      1\r\n`;
  expect(declaredUnit(Buffer.from(line), 'iges')).toBe('in');
});

test('a file that declares nothing', () => {
  for (const format of ['step', 'iges', 'brep'])
    expect(declaredUnit(Buffer.from('x'), format)).toBeNull();
});
