/** A page of documentation. Its links are relative to its path. */
export interface Page {
  path: string;
  title: string;
  summary: string;
  markdown: string;
}

/** A heading with the text up to the next one. */
export interface Section {
  heading: string;
  anchor: string;
  offset: number;
  text: string;
}

const HEADING = /^#{1,6} +(.+?)[ #]*$/;
const FENCE = /^\s*(`{3,}|~{3,})/;

export function plainText(markdown: string): string {
  return markdown
    .replace(/^\s*(`{3,}.*|[|:\- ]+)$/gm, '')
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/`|\*\*/g, '')
    .replace(/[\s|]+/g, ' ')
    .trim();
}

/** Names a page's headings in turn, as GitHub does, so that one link works in both places. */
export function anchorNamer(): (heading: string) => string {
  const counts = new Map<string, number>();
  return (heading) => {
    const words = plainText(heading).toLowerCase();
    const slug = words.replace(/[^\p{L}\p{N}_ -]/gu, '').replaceAll(' ', '-');
    const earlier = counts.get(slug) ?? 0;
    counts.set(slug, earlier + 1);
    return earlier > 0 ? `${slug}-${earlier}` : slug;
  };
}

export function sectionsOf(markdown: string): Section[] {
  const nameAnchor = anchorNamer();
  const sections: Section[] = [];
  let offset = 0;
  let openFence: string | undefined;
  for (const line of markdown.split('\n')) {
    const fence = FENCE.exec(line)?.[1];
    if (!openFence) openFence = fence;
    else if (fence?.startsWith(openFence)) openFence = undefined;
    const heading = openFence ? undefined : HEADING.exec(line)?.[1];
    if (heading) {
      sections.push({ heading: plainText(heading), anchor: nameAnchor(heading), offset, text: '' });
    } else if (sections.length > 0) sections[sections.length - 1].text += `${line}\n`;
    offset += line.length + 1;
  }
  return sections;
}

export function firstSentence(markdown: string): string {
  const prose = markdown.replace(/^```[\s\S]*?^```/gm, '').split(/\n\s*\n/);
  const paragraph = plainText(prose.find((text) => /^\s*[\w`*]/.test(text)) ?? '');
  return (/^.*?\.(?= |$)/.exec(paragraph)?.[0] ?? paragraph).slice(0, 300);
}

/** No text can close the block, since its fence is longer than any within. */
export function codeBlock(text: string, language = ''): string {
  const longest = Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

export function listEntry(title: string, link: string, summary: string): string {
  return `- [${title}](${link})${summary && `: ${summary}`}`;
}
