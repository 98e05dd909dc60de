import { expect, test } from 'vitest';
import { discoveryCommands } from './api/discovery-commands';
import { inputSchemaOf } from './api/tool-list';
import { buildFeatures } from './features';
import { TOOLSETS } from './platform/command';

const features = buildFeatures({ home: '/unused', roots: [] });
const commands = [...features.commands, ...discoveryCommands()];
features.dispose();

function typeOf(schema) {
  if (schema.enum) return schema.enum.join(', ');
  if (schema.anyOf) return [...new Set(schema.anyOf.map(typeOf))].join(' or ');
  return [schema.type ?? 'any'].flat().join(' or ');
}

function describeCommand(command) {
  const { properties = {}, required = [] } = inputSchemaOf(command);
  const rows = Object.entries(properties).map(([name, schema]) => {
    const usual = schema.default === undefined ? '' : `\`${JSON.stringify(schema.default)}\``;
    const cells = [`\`${name}\``, typeOf(schema), required.includes(name) ? 'required' : usual];
    return `| ${[...cells, schema.description ?? ''].join(' | ')} |`;
  });
  const table = ['| Argument | Type | Default | |', '|---|---|---|---|', ...rows].join('\n');
  const keys = Object.keys(command.output.shape ?? {}).map((key) => `\`${key}\``);
  const marks = [command.core && 'core', command.effect].filter(Boolean).join(', ');
  return [
    `### ${command.name}`,
    `${command.description} (${marks})`,
    rows.length > 0 && table,
    keys.length > 0 && `Returns ${keys.join(', ')}.`,
  ].filter(Boolean);
}

test('docs/tools.md is current; update it with `npx vitest run features -u`', async () => {
  const sections = TOOLSETS.flatMap((toolset) => [
    `## Toolset \`${toolset}\``,
    ...commands.filter((command) => command.toolset === toolset).flatMap(describeCommand),
  ]);
  const intro =
    'Generated from the command declarations. [Agents](agents.md) has the rules that all tools share.';
  await expect(`${['# Tools', intro, ...sections].join('\n\n')}\n`).toMatchFileSnapshot(
    '../docs/tools.md',
  );
});

test('at most 40 tools are listed by default', () => {
  expect(commands.filter(({ core }) => core).length).toBeLessThanOrEqual(40);
});
