// Kratos-MCP-Server asks a web service for these. Here the local pages answer.
import { z } from 'zod';
import { defineCommand } from '../platform/command';
import { WorkbenchError } from '../platform/errors';
import { excerpt } from './commands';
import { sourceOf, type Library } from './library';
import { LLMS_TXT, MANUAL } from './manual';
import { listEntry, type Page } from './page';

const KRATOS_REPOSITORY = 'KratosMultiphysics/Kratos';
const SOURCE = 'The bundled manual and the installed Kratos, offline';
const PASSAGES = 6;
const PASSAGE_LENGTH = 3000;

const repo = z.string().max(200).default(KRATOS_REPOSITORY).describe('No other is available');
const shared = {
  toolset: 'environment',
  effect: 'read',
  output: z.object({
    repo: z.string(),
    content: z.string(),
    truncated: z.boolean(),
    source: z.string(),
  }),
} as const;

async function answer(repository: string, write: () => Promise<string[]>) {
  if (repository.toLowerCase() !== KRATOS_REPOSITORY.toLowerCase()) {
    throw new WorkbenchError('NotFound', `There is no documentation of "${repository}" here.`, {
      status: 404,
      hint: `Leave repo out: only ${KRATOS_REPOSITORY} and the manual are available offline.`,
    });
  }
  const whole = (await write()).join('\n\n');
  const content = excerpt(whole, 0);
  return { repo: repository, content, truncated: content !== whole, source: SOURCE };
}

function isOverview({ path }: Page): boolean {
  return path.endsWith('/index.md');
}

function listOf(pages: Page[]): string {
  return pages.map((page) => listEntry(page.title, page.path, page.summary)).join('\n');
}

export function repositoryCommands(library: Library) {
  const structure = defineCommand({
    ...shared,
    name: 'kratos_docs_structure',
    description: "The contents of the installed Kratos' documentation and of the manual.",
    input: z.object({ repo }),
    handler: (input) =>
      answer(input.repo, async () => {
        const { pages, warnings } = await library.kratosPagesIfReady();
        const ofKratos = [...warnings, listOf(pages.filter(isOverview))];
        return [
          '# Kratos',
          ...ofKratos,
          '# Manual',
          listOf(MANUAL),
          'read_doc opens any of these.',
        ];
      }),
  });

  const read = defineCommand({
    ...shared,
    name: 'kratos_docs_read',
    description: "The start of the installed Kratos' overview pages. read_doc reads any one whole.",
    input: z.object({ repo }),
    handler: (input) =>
      answer(input.repo, async () => {
        const { pages, warnings } = await library.kratosPagesIfReady();
        const overviews = pages.length > 0 ? pages.filter(isOverview) : [LLMS_TXT];
        return [...warnings, ...overviews.map(({ markdown }) => markdown)];
      }),
  });

  const ask = defineCommand({
    ...shared,
    name: 'kratos_docs_ask',
    description:
      "The passages of the installed Kratos' documentation and of the manual that best match a " +
      'question. They are quoted: no model writes an answer.',
    input: z.object({ question: z.string().trim().min(1).max(2000), repo }),
    handler: (input) =>
      answer(input.repo, async () => {
        const { hits, warnings } = await library.search(input.question, PASSAGES);
        const passages = hits.map(({ page, section }) => {
          // What a module's heading leads to is in the sections of its classes.
          const isModule = sourceOf(page.path) === 'kratos' && section.offset === 0;
          const text = (isModule ? page.markdown : section.text).trim();
          const quoted = text.slice(0, PASSAGE_LENGTH) + (text.length > PASSAGE_LENGTH ? '…' : '');
          return `## ${section.heading} (${page.path}#${section.anchor})\n\n${quoted}`;
        });
        const none = 'No page matches. Try other words, or kratos_docs_structure.';
        return [...warnings, ...(passages.length > 0 ? passages : [none])];
      }),
  });

  return [structure, read, ask] as const;
}
