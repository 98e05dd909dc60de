import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { Marked } from 'marked';
import { expect, test } from 'vitest';
import { excerpt, MAX_CHARACTERS } from './commands';
import { renderPage } from './html';
import { MANUAL } from './manual';
import { sectionsOf } from './page';

const ROOT = path.resolve(import.meta.dirname, '../..');
const markdownIn = (folder) =>
  readdirSync(folder).flatMap((name) => (name.endsWith('.md') ? path.join(folder, name) : []));
const render = (markdown) => renderPage({ path: 'a.md', markdown }, (name) => name === 'b.md');

function brokenLinksIn(file) {
  const links = [];
  const marked = new Marked();
  marked.walkTokens(marked.lexer(readFileSync(file, 'utf8')), ({ href }) => {
    if (href && !/^(https?|mailto):/.test(href)) links.push(href);
  });
  return links.filter((href) => {
    const [name, anchor] = href.split('#');
    const target = name ? path.resolve(path.dirname(file), name) : file;
    if (!existsSync(target)) return true;
    return anchor && !sectionsOf(readFileSync(target, 'utf8')).some((at) => at.anchor === anchor);
  });
}

test('every link and anchor in the manual resolves', () => {
  const files = [...markdownIn(ROOT), ...markdownIn(path.join(ROOT, 'docs'))];
  const broken = files.flatMap((file) =>
    brokenLinksIn(file).map((href) => `${path.relative(ROOT, file)}: ${href}`),
  );
  expect(broken).toEqual([]);
});

test('every page is bundled, and its HTML has the anchors that a search gives', () => {
  const names = markdownIn(path.join(ROOT, 'docs')).map((file) => path.basename(file));
  expect(MANUAL.map((page) => page.path)).toEqual(expect.arrayContaining(names));
  for (const page of MANUAL) {
    const ids = [...render(page.markdown).matchAll(/<h\d id="(.*?)"/g)].map(([, id]) => id);
    expect(ids, page.path).toEqual(sectionsOf(page.markdown).map(({ anchor }) => anchor));
  }
});

test('anchors are those of GitHub, and a comment in code is no heading', () => {
  const markdown = '# A `b_c`, d?\n```sh\n# comment\n```\n## Limits\n## Limits\n';
  expect(sectionsOf(markdown).map(({ anchor }) => anchor)).toEqual([
    'a-b_c-d',
    'limits',
    'limits-1',
  ]);
});

test('markup in a page stays text, and only its own pages and the web are linked', () => {
  const shown = render(
    '<script>1</script>\n\n<pre> <img src=x onerror=1> [run](javascript:1) [lost](c.md) ' +
      '[next](b.md#top) ![badge](https://example.org/a.png) [web](https://example.org/"a)',
  );
  expect(shown.match(/<\w[^>]*>/g).map((tag) => tag.replace(/\s+>/, '>'))).toEqual([
    '<p>',
    '<p>',
    '<a href="/docs/b.html#top">',
    '<a href="https://example.org/&quot;a" target="_blank" rel="noreferrer">',
  ]);
  expect(shown).toContain('&lt;script&gt;');
});

test('excerpts join up to the whole text, however long its lines', () => {
  const lengths = fc.array(fc.integer({ min: 0, max: 2 * MAX_CHARACTERS }), { maxLength: 6 });
  const property = fc.property(lengths, (lines) => {
    const text = lines.map((length) => 'x'.repeat(length)).join('\n');
    let read = '';
    while (read.length < text.length) {
      const next = excerpt(text, read.length);
      if (next.length === 0 || next.length > MAX_CHARACTERS) return false;
      read += next;
    }
    return read === text;
  });
  fc.assert(property, { seed: 1 });
});
