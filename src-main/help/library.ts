import type { KratosDocumentation } from '../kratos/catalog/types';
import type { Kratos } from '../kratos/kratos';
import { releaseNumber } from '../kratos/wheels';
import { errorMessage, WorkbenchError } from '../platform/errors';
import { nearestName } from '../platform/suggest';
import { kratosPages } from './kratos-pages';
import { LLMS_TXT, MANUAL } from './manual';
import type { Page } from './page';
import { SearchIndex } from './search';

export const SOURCES = ['manual', 'kratos'] as const;
export type Source = (typeof SOURCES)[number];

// A word that both have is more often asked about the workbench, and a page says more than the
// list of a tool's arguments.
const KRATOS_WEIGHT = 0.6;
const TOOL_REFERENCE_WEIGHT = 0.7;

export function sourceOf(path: string): Source {
  return path.startsWith('kratos/') ? 'kratos' : 'manual';
}

function weightOf({ path }: Page): number {
  if (sourceOf(path) === 'kratos') return KRATOS_WEIGHT;
  return path === 'tools.md' ? TOOL_REFERENCE_WEIGHT : 1;
}

/** The manual, and the pages of the Kratos that is installed now. */
export class Library {
  private readonly pagesByBuild = new WeakMap<KratosDocumentation, Page[]>();
  private readonly indexes = new WeakMap<Page[], Promise<SearchIndex>>();

  constructor(private readonly kratos: Kratos) {}

  async kratosPages(): Promise<Page[]> {
    const { facts } = await this.kratos.require();
    const documentation = await this.kratos.catalog.documentation();
    const pages =
      this.pagesByBuild.get(documentation) ??
      kratosPages(documentation, releaseNumber(facts.version));
    this.pagesByBuild.set(documentation, pages);
    return pages;
  }

  /** The manual must answer when Kratos does not, since it says how to mend that. */
  async kratosPagesIfReady(): Promise<{ pages: Page[]; warnings: string[] }> {
    try {
      if (!(await this.kratos.knownApplications())) throw new Error('It is not installed yet.');
      return { pages: await this.kratosPages(), warnings: [] };
    } catch (error) {
      return { pages: [], warnings: [`Kratos' own pages are left out. ${errorMessage(error)}`] };
    }
  }

  /** The pages among which `path` would be. */
  async neighboursOf(path: string): Promise<Page[]> {
    return sourceOf(path) === 'kratos' ? this.kratosPages() : [LLMS_TXT, ...MANUAL];
  }

  async page(path: string): Promise<Page> {
    const pages = await this.neighboursOf(path);
    const found = pages.find((page) => page.path === path || page.path === `${path}.md`);
    if (found) return found;
    const paths = pages.map((page) => page.path);
    const nearest = nearestName(path, paths);
    throw new WorkbenchError('NotFound', `There is no page "${path.slice(0, 200)}".`, {
      status: 404,
      hint: `${nearest ? `Did you mean ${nearest}? ` : ''}llms.txt lists the pages, and search_docs finds them.`,
    });
  }

  async search(query: string, limit: number, source?: Source) {
    const { pages, warnings } = await this.kratosPagesIfReady();
    const key = pages.length > 0 ? pages : MANUAL;
    const index = this.indexes.get(key) ?? SearchIndex.of([...MANUAL, ...pages]);
    this.indexes.set(key, index);
    const weigh = (page: Page) => (source && sourceOf(page.path) !== source ? 0 : weightOf(page));
    return { ...(await index).search(query, limit, weigh), warnings };
  }
}
