import { describePreset } from '../cases/presets/describe';
import { PRESETS } from '../cases/presets/registry';
import { lookUp, templateFile, TEMPLATES } from '../cases/templates/registry';
import type { Resource } from '../platform/guidance';
import { stringAt, valueAt } from '../platform/json';
import type { Library } from './library';
import oscillators from './oscillators.json';
import { codeBlock } from './page';

const MARKDOWN = 'text/markdown';
const JSON_TYPE = 'application/json';
const LOG_LINES = 200;

const GUIDES: Record<string, [description: string, pages: string[]]> = {
  'mdpa-format': ['The .mdpa mesh format', ['meshes.md']],
  'mesh-editing': ['Changing a mesh, and making parts', ['mesh-editing.md', 'selecting.md']],
  'project-parameters': ["A case's settings and processes", ['cases.md', 'case-editing.md']],
  materials: ['Materials, with quantities and conditions', ['conditions.md']],
};

/** The names that Kratos-MCP-Server gives its examples, and the preset that shows the same. */
const EXAMPLES = {
  cantilever: 'cantilever',
  'thermal-bar': 'thermal-bar',
  'naca-airfoil': 'naca0012',
  'lid-driven-cavity': 'lid-driven-cavity',
  'plasticity-cube': 'plasticity-cube',
  'multistage-load-steps': 'two-load-stages',
  'load-stepping-cantilever': 'large-deflection',
  'channel-flow': 'channel-flow',
  'modal-box': 'modal-beam',
  'dynamic-cantilever': 'dynamic-cantilever',
  'potential-flow': 'potential-flow',
  'coupled-blocks': 'coupled-blocks',
  'fsi-flexible-flap': 'fsi-channel',
  'adaptive-remeshing': 'remeshed-plate',
};

/** It has no mesh, and so is no preset. */
function describeOscillators(): string {
  return [
    '# Two coupled oscillators',
    'One mass on a spring stands on another, and gets a kick. Each has a solver of its own. ' +
      'Call `create_cosim_project` with a `directory` and these arguments, then `run_simulation`.',
    codeBlock(toJson(oscillators), 'json'),
    'Each step in `get_job_events` has the motion of both under `sdof`. coupled.md in `read_doc` has the limits.',
  ].join('\n\n');
}

function toJson(value: unknown): string {
  return JSON.stringify(value, null, 2);
}

function describeExample(name: string): string {
  const preset = lookUp(PRESETS, name, 'preset');
  const { title, description, size, reference, ...recipe } = preset;
  const { overrides, required_applications } = describePreset(name, preset);
  const calls = [
    `create_project(preset: "${name}")  -> case_dir, with every file, to read with file_read`,
    'run_simulation(case_dir, wait_seconds: 50)  -> job_id, outcome',
    'results_summary(job_id)',
  ];
  return [
    `# ${title}`,
    `${description} It needs ${required_applications.join(', ')}.`,
    '## Run it',
    codeBlock(calls.join('\n')),
    '## What to expect',
    codeBlock(toJson({ size, reference }), 'json'),
    '## Values that `overrides` can change',
    codeBlock(toJson(overrides), 'json'),
    '## How it is built',
    codeBlock(toJson(recipe), 'json'),
  ].join('\n\n');
}

function describeTemplate(name: string): string {
  const template = lookUp(TEMPLATES, name, 'template');
  const files = ['ProjectParameters.json', 'Materials.json'].map((file) => [
    file,
    templateFile(name, file),
  ]);
  return toJson({ name, ...template, files: Object.fromEntries(files) });
}

export function resourcesOf(library: Library): Resource[] {
  const guides = Object.entries(GUIDES).map(([name, [description, paths]]): Resource => ({
    uri: `kratos://docs/${name}`,
    name,
    description,
    mimeType: MARKDOWN,
    async read() {
      const pages = await Promise.all(paths.map((path) => library.page(path)));
      return pages.map(({ markdown }) => markdown).join('\n');
    },
  }));
  const examples = Object.entries(EXAMPLES).map(([name, preset]): Resource => ({
    uri: `kratos://examples/${name}`,
    name,
    description: `Worked example: ${PRESETS[preset].title}`,
    mimeType: MARKDOWN,
    read: async () => describeExample(preset),
  }));
  return [
    ...guides,
    ...examples,
    {
      uri: 'kratos://examples/coupled-sdof',
      name: 'coupled-sdof',
      description: 'Worked example: Two coupled oscillators',
      mimeType: MARKDOWN,
      read: async () => describeOscillators(),
    },
    {
      uri: 'kratos://presets',
      name: 'presets',
      description: 'Ready cases, each with its size and a reference value',
      mimeType: JSON_TYPE,
      read: async (call) => toJson(await call('list_presets', {})),
    },
    {
      uri: 'kratos://schema/case',
      name: 'case-schema',
      description: "JSON Schema of a case's parameters; get_case_schema gives that of one solver",
      mimeType: 'application/schema+json',
      read: async (call) => JSON.stringify(valueAt(await call('get_case_schema', {}), ['schema'])),
    },
    {
      uri: 'kratos://templates/{name}',
      name: 'template',
      description: 'One of list_templates: its placeholders and its files',
      mimeType: JSON_TYPE,
      read: async (_call, name) => describeTemplate(name),
    },
    {
      uri: 'kratos://jobs/{job_id}/log',
      name: 'job-log',
      description: `The last ${LOG_LINES} lines of a job's log`,
      mimeType: 'text/plain',
      read: async (call, job_id) =>
        stringAt(await call('job_logs', { job_id, tail: LOG_LINES }), 'log') ?? '',
    },
  ];
}
