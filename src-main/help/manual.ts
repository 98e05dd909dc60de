// The manual is compiled into the bundle, so a package needs none of its files.
import path from 'node:path';
import { firstSentence, listEntry, plainText, sectionsOf, type Page } from './page';

const SOURCES = import.meta.glob<string>(['./README.md', './CONTRIBUTING.md', './docs/*.md'], {
  base: '../..',
  query: '?raw',
  import: 'default',
  eager: true,
});

/** Data URLs, each loaded when it is first asked for. */
const ATTACHMENTS = import.meta.glob<string>('./**/*.{png,jpg,gif,svg}', {
  base: '../../docs',
  query: '?inline',
  import: 'default',
});

const SCHEMAS = import.meta.glob<string>('./*.json', {
  base: '../../docs',
  query: '?raw',
  import: 'default',
});

export const OVERVIEW = 'README.md';
export const KRATOS_INDEX = 'kratos/index.md';

/** The README's index gives the order of the pages, and the titles of its links their topics. */
const TOPICS = new Map(
  [...SOURCES[`./${OVERVIEW}`].matchAll(/\]\((?:docs\/)?([\w-]+\.md) ["'](.*)["']\)/g)].map(
    ([, name, topic]) => [name, plainText(topic)],
  ),
);

function toPage([file, source]: [string, string]): Page {
  const name = path.basename(file);
  // Here the README stands beside the other pages.
  const markdown = source
    .replaceAll('\r\n', '\n')
    .replace(/\]\((docs\/|\.\.\/(?=README|CONTRIBUTING))/g, '](');
  const title = /^# (.+)/m.exec(markdown)?.[1] ?? sectionsOf(markdown).at(0)?.heading ?? name;
  return { path: name, title, summary: TOPICS.get(name) ?? firstSentence(markdown), markdown };
}

function rank(page: Page): number {
  const order = [OVERVIEW, ...TOPICS.keys(), page.path];
  return order.indexOf(page.path);
}

export const MANUAL: Page[] = Object.entries(SOURCES)
  .map(toPage)
  .sort((first, second) => rank(first) - rank(second));

export const LLMS_TXT: Page = {
  path: 'llms.txt',
  title: 'Contents',
  summary: 'Every page, with its topic',
  markdown: [
    '# Kratos Workbench',
    '> A workbench for Kratos Multiphysics, in which an engineer and an AI agent share cases, ' +
      'live solvers and a 3D view.',
    '## Manual',
    MANUAL.map((page) => listEntry(page.title, page.path, page.summary)).join('\n'),
    '## Kratos',
    `${listEntry('The installed Kratos', KRATOS_INDEX, 'Its applications, processes and solvers')}\n`,
  ].join('\n\n'),
};

export function hasAttachment(name: string): boolean {
  return `./${name}` in ATTACHMENTS || `./${name}` in SCHEMAS;
}

/** A picture or a schema that a page links to. */
export async function readAttachment(name: string) {
  const key = `./${name}`;
  if (key in SCHEMAS) return { mediaType: 'application/json', body: await SCHEMAS[key]() };
  const blob = await (await fetch(await ATTACHMENTS[key]())).blob();
  return { mediaType: blob.type, body: new Uint8Array(await blob.arrayBuffer()) };
}
