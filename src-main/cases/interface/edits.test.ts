import { expect, test } from 'vitest';
import type { JsonObject } from '../../platform/json';
import { JsonDocument } from '../json-document';
import type { LoadedCase } from '../loaded-case';
import { textsWithValues } from './edits';

const FILE = '/case/ProjectParameters.json';
const LOAD = { kind: 'condition', variable: 'POINT_LOAD', model_part: 'Structure.tip' } as const;

function written(stored: JsonObject, values: [component: 'x' | 'y' | undefined, value: number][]) {
  const Parameters = { model_part_name: LOAD.model_part, variable_name: LOAD.variable, ...stored };
  const processes = { loads_process_list: [{ python_module: 'assign', Parameters }] };
  const loaded: LoadedCase = {
    case_dir: '/case',
    parameters_file: 'ProjectParameters.json',
    parameters_files: [],
    settings: [new JsonDocument(FILE, JSON.stringify({ processes }))],
    materials: [],
    references: [],
    problems: [],
  };
  const inputs = values.map(([component, value]) => {
    return { name: 'load', input: { ...LOAD, component }, value };
  });
  return JSON.parse(textsWithValues(loaded, inputs)[FILE]).processes.loads_process_list[0]
    .Parameters;
}

test('components of a load with a direction turn it', () => {
  const { modulus, direction } = written({ modulus: 1, direction: [0, -2, 0] }, [
    ['x', 3],
    ['y', -4],
  ]);
  expect(modulus).toBeCloseTo(5, 12);
  expect(direction).toEqual([expect.closeTo(0.6, 12), expect.closeTo(-0.8, 12), 0]);
});

test('a modulus scales a vector, and leaves its free components free', () => {
  expect(written({ value: [3, -4, null] }, [[undefined, 10]]).value).toEqual([6, -8, null]);
  expect(written({ value: [3, 't', null] }, [['x', 1]]).value).toEqual([1, 't', null]);
});

test('a formula is not replaced by a number', () => {
  const ramp = { modulus: '5*t', direction: [0, 1, 0] };
  expect(() => written(ramp, [[undefined, 2]])).toThrow('cannot be written back');
});
