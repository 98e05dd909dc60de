import { html, raw } from 'hono/html';
import pageStyle from '../../src-renderer/help/doc-page.css?raw';
import theme from '../../src-renderer/shell/theme.css?raw';
import type { DocsSite } from '../platform/guidance';
import { addressOf, renderPage } from './html';
import { sourceOf, type Library } from './library';
import { hasAttachment, LLMS_TXT, MANUAL, OVERVIEW, readAttachment } from './manual';
import type { Page } from './page';

const STYLE = `${theme}
@media (prefers-color-scheme: dark) { ${theme.replace("[data-theme='dark']", '')} }
body { display: flex; flex-wrap: wrap-reverse; margin: 0; background: var(--surface); font: 13px var(--sans); }
nav { width: 220px; padding: 20px 12px; background: var(--chrome); }
nav a { display: block; padding: 4px 8px; border-radius: 6px; color: var(--text); text-decoration: none; }
nav a:hover, nav a[aria-current='page'] { background: var(--accent-wash); }
main { flex: 1 1 420px; min-width: 0; max-width: 900px; }
${pageStyle}`;

function htmlDocument(page: Page, content: string): string {
  const links = MANUAL.map(({ path, title }) => {
    const current = path === page.path ? 'page' : 'false';
    return html`<a href="${addressOf(path)}" aria-current="${current}">${title}</a>`;
  });
  return String(
    html`<!doctype html>
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>${page.title}</title>
          <link rel="alternate" type="text/markdown" href="/docs/${page.path}" />
          ${raw(`<style>${STYLE}</style>`)}
        </head>
        <body>
          <nav aria-label="Manual">${links}</nav>
          <main class="doc-page">${raw(content)}</main>
        </body>
      </html>`,
  );
}

/** Each page as NAME.html and NAME.md, with its pictures, and llms.txt. */
export function docsSite(library: Library): DocsSite {
  return {
    needsToken: (path) => sourceOf(path) === 'kratos',
    async file(path) {
      if (hasAttachment(path)) return readAttachment(path);
      const page = await library.page(path.replace(/\.html$/, '.md') || OVERVIEW);
      if (path === page.path) {
        const type = page === LLMS_TXT ? 'plain' : 'markdown';
        return { mediaType: `text/${type}; charset=utf-8`, body: page.markdown };
      }
      const known = new Set((await library.neighboursOf(path)).map((other) => other.path));
      const content = renderPage(page, (name) => known.has(name) || hasAttachment(name));
      return { mediaType: 'text/html; charset=utf-8', body: htmlDocument(page, content) };
    },
  };
}
