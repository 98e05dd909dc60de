import path from 'node:path';
import { html, raw } from 'hono/html';
import { Marked } from 'marked';
import { anchorNamer, type Page } from './page';

export function addressOf(name: string): string {
  return `/docs/${name.replace(/\.md$/, '.html')}`;
}

/**
 * Kratos' pages come from other authors. So markup stays text, nothing is loaded from elsewhere,
 * and a link that leads nowhere here is left as its words.
 */
export function renderPage(page: Page, exists: (name: string) => boolean): string {
  const nameAnchor = anchorNamer();

  function localAddress(href: string): string | undefined {
    const [file, anchor] = href.split('#');
    const name = file ? path.posix.join(path.posix.dirname(page.path), file) : page.path;
    return exists(name) ? `${addressOf(name)}${anchor ? `#${anchor}` : ''}` : undefined;
  }

  const marked = new Marked({
    // Marked would take these for the start of raw markup, and stop escaping what follows.
    tokenizer: { html: () => undefined, tag: () => undefined },
    renderer: {
      heading({ tokens, text, depth }) {
        const words = raw(this.parser.parseInline(tokens));
        return String(html`<h${depth} id="${nameAnchor(text)}">${words}</h${depth}>`);
      },
      link({ href, tokens }) {
        const words = this.parser.parseInline(tokens);
        const isExternal = /^https?:\/\//.test(href);
        const address = isExternal ? href : localAddress(href);
        if (!address || !words.trim()) return words;
        const target = isExternal && raw('target="_blank" rel="noreferrer"');
        return String(html`<a href="${address}" ${target}>${raw(words)}</a>`);
      },
      image({ href, text }) {
        const address = localAddress(href);
        return address ? String(html`<img src="${address}" alt="${text}" />`) : '';
      },
    },
  });
  // What scrolls sideways must be within reach of the keyboard.
  return marked
    .parse(page.markdown, { async: false })
    .replace(/<(pre|table)>/g, '<$1 tabindex="0">');
}
