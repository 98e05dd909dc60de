import { cpSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { buildFeatures } from '../../src-main/features';
import { useService } from '../support/fixtures';
import { buildCantilever } from '../support/reference-cases';
import { tempFolder } from '../support/service';

const [root, outside] = [tempFolder('root'), tempFolder('outside')];
const case_dir = path.join(root, 'beam');
const workbench = useService({ args: ['--root', root] });
const WAYS_OUT = [outside, `${root}/../${path.basename(outside)}`, path.join(root, 'link')];
const listOutside = () => readdirSync(outside, { recursive: true }).sort();

const features = buildFeatures({ home: '/unused', roots: [] });
features.dispose();
const commands = features.commands.map(({ name, input, paths = [] }) => {
  const schema = z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' });
  return { name, input, paths, schema };
});

beforeAll(async () => {
  await buildCantilever(workbench.agent, { directory: case_dir });
  cpSync(case_dir, outside, { recursive: true });
  for (const name of ['a.vtu', 'a.py', 'a.step', 'result-index.json']) {
    writeFileSync(path.join(outside, name), '{}');
  }
  symlinkSync(outside, path.join(root, 'link'));
});

/** The least value that a schema takes. */
function sampleOf(schema) {
  const [alternative] = schema.anyOf ?? schema.oneOf ?? [];
  if (alternative) return sampleOf(alternative);
  if (schema.enum || 'const' in schema) return schema.enum?.[0] ?? schema.const;
  if (schema.type === 'string') return 'A';
  if (schema.type === 'boolean') return false;
  if (schema.type === 'array') {
    const items = schema.prefixItems ?? Array(schema.minItems ?? 1).fill(schema.items);
    return items.map(sampleOf);
  }
  if (schema.type !== 'object') return Math.max(1, schema.minimum ?? 1);
  return Object.fromEntries(
    (schema.required ?? []).map((key) => [key, sampleOf(schema.properties[key])]),
  );
}

const ENDINGS = ['.mdpa', '.json', '.html', '.png', '.gif', '.vtu', '.csv', '.step'];

test('every declared path of every tool is refused outside the root', async () => {
  for (const { name, input, paths, schema } of commands) {
    const fileIn = (folder, key) =>
      ENDINGS.map((ending) => `${folder}/a${ending}`).find(
        (file) => input.shape[key].safeParse(file).success,
      );
    const args = sampleOf(schema);
    for (const key of paths) if (key in args) args[key] = fileIn(root, key);
    for (const key of paths) {
      for (const folder of WAYS_OUT) {
        const refusal = await workbench.agent.refusal(name, {
          ...args,
          [key]: fileIn(folder, key),
        });
        expect.soft(refusal.type, `${name}.${key}: ${refusal.message}`).toBe('PathOutsideRoot');
      }
    }
  }
});

const responses = [{ name: 'tip', variable: 'DISPLACEMENT_Y', point: [1, 0] }];
const sweepOf = (file) => ({
  kind: 'parameter',
  axes: [{ file, pointer: '/problem_data/end_time', values: [1] }],
});
const study = { case_dir, responses, specification: sweepOf('ProjectParameters.json') };
const editsOf = (file) => [{ file, op: 'set', pointer: '/a', value: 1 }];
const reading = { variable: 'DISPLACEMENT', node_id: 1 };
const parametersIn = (folder) => `${folder}/ProjectParameters.json`;
const inputsIn = (folder) => ({ external_inputs: { [`${folder}/a.py`]: 'b.py' } });

const TAKE_A_CASE = commands.filter(
  ({ paths, schema }) => paths.includes('case_dir') && schema.properties.parameters_file,
);

/** Paths that are nested, or relative to another, and so are checked by their tools. */
const OTHER_PATHS = [
  ...TAKE_A_CASE.map(({ name, schema }) => [
    name,
    'parameters_file',
    (out) => ({
      ...sampleOf(schema),
      ...(name === 'study_start' && study),
      case_dir,
      parameters_file: parametersIn(out),
    }),
  ]),
  ['project_apply_edits', 'edits', (out) => ({ edits: editsOf(parametersIn(out)) })],
  ['project_preview_edits', 'edits', (out) => ({ edits: editsOf(parametersIn(out)) })],
  ['run_simulation', 'script', (out) => ({ case_dir, script: `${out}/a.py` })],
  ['run_simulation', 'external_inputs', (out) => ({ case_dir, isolate: true, ...inputsIn(out) })],
  ['study_start', 'external_inputs', (out) => ({ ...study, ...inputsIn(out) })],
  ['results_time_history', 'source', (out) => ({ ...reading, source: `${out}/a.vtu` })],
  ['results_time_history', 'source', (out) => ({ ...reading, source: `${out}/result-index.json` })],
  ['results_time_history', 'source', (out) => ({ ...reading, source: { file: `${out}/a.vtu` } })],
  [
    'results_time_history',
    'source',
    (out) => ({ ...reading, source: [{ file: `${out}/a.vtu`, time: 1 }] }),
  ],
  [
    'results_compare',
    'reference',
    (out) => ({ variable: 'A', reference: `${out}/a.vtu`, candidate: `${out}/a.vtu` }),
  ],
  ['run_pipeline', 'pipeline', (out) => ({ pipeline: parametersIn(out) })],
];

test.each(OTHER_PATHS)('%s refuses its %s outside the root (%#)', async (tool, _, argumentsFor) => {
  for (const folder of WAYS_OUT) {
    const refusal = await workbench.agent.refusal(tool, argumentsFor(folder));
    expect(refusal.type, refusal.message).toBe('PathOutsideRoot');
  }
});

test('a study varies no file outside the root', async () => {
  for (const folder of WAYS_OUT) {
    const specification = sweepOf(parametersIn(folder));
    const refusal = await workbench.agent.refusal('study_start', { ...study, specification });
    expect(refusal.message).toMatch(/outside the allowed|The case has no input|relative/);
  }
});

test.each([
  ['case', (out) => ({ kind: 'solve', case: { dir: out } })],
  [
    'parameters',
    (out) => ({ kind: 'solve', case: { dir: case_dir, parameters_file: parametersIn(out) } }),
  ],
  [
    'CAD file',
    (out) => ({ kind: 'mesh', gmsh: { kind: 'file', cad_file: `${out}/a.step`, size: 1 } }),
  ],
])('a pipeline takes no %s from outside the root', async (name, stageFor) => {
  const before = listOutside();
  const pipeline = path.join(root, `${name}.pipeline.json`);
  for (const folder of WAYS_OUT) {
    writeFileSync(pipeline, JSON.stringify({ version: 1, stages: { a: stageFor(folder) } }));
    const reply = await workbench.agent.reply('run_pipeline', { pipeline, wait_seconds: 60 });
    expect(reply.content[0].text).toContain('outside the allowed folders');
  }
  expect(listOutside()).toEqual(before);
});

test('no tool takes a path that these tables miss', () => {
  const isPath = /^(path|file|directory|output|source|script)$|_(file|dir|folder|path)$/;
  // Names of things, or texts for a case's settings, which are checked when the case is read.
  const harmless =
    /^(read_doc|session_advance|session_get_parameters|project_update_solver|add_output_process)\./;
  const tested = OTHER_PATHS.map(([name, key]) => `${name}.${key}`);
  const missed = commands.flatMap(({ name, paths, schema }) =>
    Object.entries(schema.properties)
      .filter(([key, { enum: choices }]) => isPath.test(key) && !choices && !paths.includes(key))
      .map(([key]) => `${name}.${key}`),
  );
  expect(missed.filter((name) => !tested.includes(name) && !harmless.test(name))).toEqual([]);
});
