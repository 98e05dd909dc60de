import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readJson, REPOSITORY } from '../support/service';

const LEGAL_FILE = /^(licen[cs]e|copying|notice|third-?party)/i;
const PERMISSIVE =
  /^(MIT|\(WTFPL OR MIT\)|ISC|0BSD|BSD-[23]-Clause|Apache-2\.0|BlueOak-1\.0\.0|OFL-1\.1|Zlib)$/;

const INTRODUCTION = `# Third-party notices

Generated from the built bundles, which hold the libraries and fonts below.

The desktop packages also hold Electron and Chromium, whose notices come with them as
\`LICENSE.electron.txt\` and \`LICENSES.chromium.html\`. Kratos, Gmsh and the other Python packages are
in no package: they are installed on your machine, under their own licences.`;

/** As the build listed them. */
function bundledLibraries() {
  const listed = ['main', 'renderer'].flatMap((bundle) =>
    readJson(REPOSITORY, 'out', bundle, '.vite/libraries.json'),
  );
  const byName = new Map(listed.map((library) => [library.name, library]));
  return [...byName.keys()].sort().map((name) => byName.get(name));
}

function licenceInReadme(folder) {
  const readme = readFileSync(path.join(folder, 'README.md'), 'utf8');
  return /^Copyright [^]*/m.exec(readme)?.[0] ?? '';
}

/** The build gives the licence alone, and some libraries have further notices. */
function legalTexts({ name, text }) {
  const folder = path.join(REPOSITORY, 'node_modules', name);
  const texts = readdirSync(folder)
    .filter((file) => LEGAL_FILE.test(file))
    .sort()
    .map((file) => readFileSync(path.join(folder, file), 'utf8'));
  if (!text && texts.length === 0) texts.push(licenceInReadme(folder));
  const tidy = (each) => each.replaceAll('\r', '').trim();
  return [...new Set([text ?? '', ...texts].map(tidy))].filter(Boolean);
}

test('every bundled library has a permissive licence, with its text', () => {
  const libraries = bundledLibraries();
  const oneOfEachKind = ['hono', 'react', 'monaco-editor', '@fontsource-variable/inter'];
  expect(libraries.map(({ name }) => name)).toEqual(expect.arrayContaining(oneOfEachKind));
  const doubtful = libraries.filter(
    (library) => !PERMISSIVE.test(library.identifier) || legalTexts(library).length === 0,
  );
  expect(doubtful.map(({ name, identifier }) => `${name}: ${identifier}`)).toEqual([]);
});

test('the notices are current; update them with `npx vitest run notices -u` after a build', async () => {
  const byText = new Map();
  for (const library of bundledLibraries()) {
    const text = legalTexts(library).join('\n\n');
    byText.set(text, [...(byText.get(text) ?? []), library]);
  }
  const sections = [...byText].map(([text, libraries]) => {
    const names = libraries.map(({ name }) => name).join(', ');
    return `## ${names}\n\nLicence: ${libraries[0].identifier}\n\n~~~~text\n${text}\n~~~~`;
  });
  await expect(`${[INTRODUCTION, ...sections].join('\n\n')}\n`).toMatchFileSnapshot(
    '../../THIRD-PARTY-NOTICES.md',
  );
});
