import { z } from 'zod';
import { defineCommand } from '../platform/command';
import { WorkbenchError } from '../platform/errors';
import { alternativesHint } from '../platform/suggest';
import { sourceOf, SOURCES, type Library } from './library';
import { MANUAL } from './manual';
import { sectionsOf, type Page } from './page';

export const MAX_CHARACTERS = 20_000;

const resultSchema = z.object({
  path: z.string(),
  title: z.string(),
  section: z.string(),
  anchor: z.string(),
  offset: z.number().describe('Where the section starts, for read_doc'),
  snippet: z.string(),
  source: z.enum(SOURCES),
});

/** As much as one reply holds, ending with a whole line where there is one. */
export function excerpt(text: string, start: number): string {
  const rest = text.slice(start);
  if (rest.length <= MAX_CHARACTERS) return rest;
  return rest.slice(0, rest.lastIndexOf('\n', MAX_CHARACTERS - 1) + 1 || MAX_CHARACTERS);
}

function offsetOfAnchor(page: Page, anchor: string): number {
  const sections = sectionsOf(page.markdown);
  const section = sections.find((candidate) => candidate.anchor === anchor);
  if (section) return section.offset;
  const anchors = sections.map((candidate) => candidate.anchor);
  throw new WorkbenchError('NotFound', `${page.path} has no section "${anchor}".`, {
    status: 404,
    hint: alternativesHint(anchor, anchors, 'sections'),
  });
}

function wholePage({ path, title, summary }: Page): z.infer<typeof resultSchema> {
  const top = { section: title, anchor: '', offset: 0 };
  return { path, title, ...top, snippet: summary, source: sourceOf(path) };
}

export function docsCommands(library: Library) {
  const search = defineCommand({
    name: 'search_docs',
    description: "Search the manual, and the installed Kratos' process and solver documentation.",
    toolset: 'workbench',
    core: true,
    effect: 'read',
    input: z.object({
      query: z.string().max(500),
      limit: z.int().min(1).max(200).default(8),
      source: z.enum(SOURCES).optional(),
    }),
    output: z.object({
      query: z.string(),
      count: z.number(),
      results: z.array(resultSchema),
      warnings: z.array(z.string()),
    }),
    async handler({ query, limit, source }) {
      if (!query.trim()) {
        const pages = source === 'kratos' ? await library.kratosPages() : MANUAL;
        const results = pages.slice(0, limit).map(wholePage);
        return { query, count: pages.length, results, warnings: [] };
      }
      const { count, hits, warnings } = await library.search(query, limit, source);
      const results = hits.map(({ page, section: { heading, anchor, offset }, snippet }) => ({
        ...wholePage(page),
        section: heading,
        anchor,
        offset,
        snippet: snippet || page.summary,
      }));
      return { query, count, results, warnings };
    },
  });

  const read = defineCommand({
    name: 'read_doc',
    description:
      'A page from search_docs as Markdown; "llms.txt" lists them. Go on at next_offset.',
    toolset: 'workbench',
    core: true,
    effect: 'read',
    input: z.object({ path: z.string().max(500), offset: z.int().min(0).optional() }),
    output: z.object({
      path: z.string(),
      title: z.string(),
      content: z.string(),
      offset: z.number(),
      next_offset: z.number().nullable(),
      total_chars: z.number(),
    }),
    async handler(input) {
      const [name, anchor] = input.path.replace(/^\/?(docs\/)?/, '').split('#');
      const page = await library.page(name);
      const { path, title, markdown } = page;
      const offset = input.offset ?? (anchor ? offsetOfAnchor(page, anchor) : 0);
      if (offset > markdown.length) {
        throw new WorkbenchError('InvalidOffset', `${path} has ${markdown.length} characters.`, {
          hint: 'Start at offset 0, and go on at next_offset until that is null.',
        });
      }
      const content = excerpt(markdown, offset);
      const end = offset + content.length;
      const next_offset = end < markdown.length ? end : null;
      return { path, title, content, offset, next_offset, total_chars: markdown.length };
    },
  });

  return [search, read] as const;
}
