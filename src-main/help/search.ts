import MiniSearch from 'minisearch';
import { plainText, sectionsOf, type Page, type Section } from './page';

export interface Hit {
  page: Page;
  section: Section;
  snippet: string;
}

const SNIPPET_LENGTH = 240;
const SNIPPET_LEAD = 50;
const MAX_HITS_PER_PAGE = 3;
const FILLERS = new Set(
  'a an and are can do does for from how i in is it my of on or the to what which why with'.split(
    ' ',
  ),
);

/** A name counts whole and by its parts, so `newton raphson` finds ResidualBasedNewtonRaphson. */
function tokenize(text: string): string[] {
  return (text.match(/[\p{L}\p{N}_]+/gu) ?? []).flatMap((word) => {
    const parts = word.split(/_|(?<=\p{Ll})(?=\p{Lu})/u);
    return parts.length > 1 ? [word, ...parts] : [word];
  });
}

function processTerm(term: string): string | null {
  const lower = term.toLowerCase();
  return FILLERS.has(lower) ? null : lower.replace(/(?<=..[^s])s$|(?<=sh|ss|ch)es$/, '');
}

/** The stretch of the text that has the most of the terms. */
function snippetOf(section: Section, terms: string[]): string {
  const text = plainText(section.text);
  const lower = text.toLowerCase();
  const countFrom = (start: number) =>
    terms.filter((term) => lower.slice(start, start + SNIPPET_LENGTH).includes(term)).length;
  const starts = terms.map((term) => text.lastIndexOf(' ', lower.indexOf(term) - SNIPPET_LEAD) + 1);
  const [start] = [0, ...starts].sort((first, second) => countFrom(second) - countFrom(first));
  const end = start + SNIPPET_LENGTH;
  return `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
}

/** Ranks sections by the matches in their page's title and summary, their heading and their text. */
export class SearchIndex {
  private readonly places: Omit<Hit, 'snippet'>[] = [];
  private readonly index = new MiniSearch({
    fields: ['title', 'heading', 'summary', 'text'],
    tokenize,
    processTerm,
    searchOptions: {
      boost: { title: 2, heading: 3, summary: 1.5 },
      prefix: (term) => term.length >= 3,
      fuzzy: (term) => (term.length >= 6 && term.length <= 30 ? 1 : false),
    },
  });

  static async of(pages: Page[]): Promise<SearchIndex> {
    const built = new SearchIndex();
    for (const page of pages) {
      built.add(page);
      // Calls go on being answered meanwhile.
      await new Promise(setImmediate);
    }
    return built;
  }

  /** `weigh` scales a page's score; 0 leaves the page out. */
  search(query: string, limit: number, weigh: (page: Page) => number) {
    const boostDocument = (id: number) => weigh(this.places[id].page);
    const counts = new Map<Page, number>();
    const found = this.index.search(query, { boostDocument }).filter(({ id }) => {
      const { page } = this.places[id];
      const earlier = counts.get(page) ?? 0;
      counts.set(page, earlier + 1);
      return earlier < MAX_HITS_PER_PAGE;
    });
    const hits = found.slice(0, limit).map(({ id, terms }): Hit => {
      const place = this.places[id];
      return { ...place, snippet: snippetOf(place.section, terms) };
    });
    return { count: found.length, hits };
  }

  private add(page: Page): void {
    for (const [position, section] of sectionsOf(page.markdown).entries()) {
      this.index.add({
        id: this.places.push({ page, section }) - 1,
        title: page.title,
        heading: section.heading,
        summary: position === 0 ? page.summary : '',
        text: plainText(section.text),
      });
    }
  }
}
