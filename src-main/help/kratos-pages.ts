// Pages made of what the installed Kratos says about itself.
import path from 'node:path';
import type { DocumentedClass, DocumentedModule } from '../kratos/catalog/types';
import type { KratosDocumentation } from '../kratos/catalog/types';
import { KRATOS_INDEX } from './manual';
import { codeBlock, firstSentence, listEntry, type Page } from './page';

const LAYOUT_TAG =
  /<\/?(a|b|br|center|details|div|em|h\d|i|img|p|picture|source|span|sub|summary|sup|table|t[dhr])\b[^<>]*>/gi;

function placeOf({ name }: DocumentedModule) {
  const [first, ...rest] = name.split('.');
  const isCore = !first.endsWith('Application');
  const [application, module] = isCore ? ['Core', name] : [first, rest.join('.')];
  return { application, module, path: `kratos/${application}/${module}.md` };
}

function applicationPath(application: string): string {
  return `kratos/${application}/index.md`;
}

function linkFrom(from: string, to: string): string {
  return path.posix.relative(path.posix.dirname(from), to);
}

/** A base class holds the rest of the settings, so it is linked where its name is unambiguous. */
function baseLink(base: string, from: DocumentedModule, all: DocumentedModule[]): string {
  const here = placeOf(from);
  const owners = all
    .filter((module) => module !== from && module.classes.some(({ name }) => name === base))
    .map(placeOf);
  const near = owners.filter(({ application }) => application === here.application);
  const found = near.length > 0 ? near : owners.filter(({ application }) => application === 'Core');
  return found.length === 1 ? `[${base}](${linkFrom(here.path, found[0].path)})` : `\`${base}\``;
}

function describe({ docstring, defaults }: DocumentedModule | DocumentedClass): string[] {
  return [
    docstring && codeBlock(docstring, 'text'),
    defaults.length > 0 ? 'Default settings, as written in the source:' : '',
    ...defaults.map((text) => codeBlock(text, 'json')),
  ];
}

function modulePage(module: DocumentedModule, all: DocumentedModule[]): Page {
  const place = placeOf(module);
  const tool = /process/.test(module.name)
    ? 'kratos_get_process_defaults'
    : 'kratos_get_solver_defaults';
  const classes = module.classes.flatMap((each) => {
    const bases = each.bases.map((base) => baseLink(base, module, all)).join(', ');
    return [`## ${each.name}`, bases && `Extends ${bases}.`, ...describe(each)];
  });
  const blocks = [
    `# ${place.module}`,
    `\`KratosMultiphysics.${module.name}\`, in [${place.application}](index.md).`,
    ...describe(module),
    ...classes,
    `Settings that are inherited or defined in C++ are not shown. \`${tool}\` asks Kratos for them.`,
  ];
  const docstring = [module, ...module.classes].find((each) => each.docstring)?.docstring ?? '';
  return {
    path: place.path,
    title: place.module,
    summary: firstSentence(docstring),
    markdown: `${blocks.filter(Boolean).join('\n\n')}\n`,
  };
}

function applicationPage(application: string, readme: string, modules: Page[]): Page {
  const own = applicationPath(application);
  const entries = modules
    .filter((page) => path.posix.dirname(page.path) === path.posix.dirname(own))
    .map((page) => listEntry(page.title, linkFrom(own, page.path), page.summary));
  const blocks = [
    `# ${application}`,
    readme.replace(LAYOUT_TAG, '').trim(),
    entries.length > 0 && `## Processes and solvers\n\n${entries.join('\n')}`,
  ];
  return {
    path: own,
    title: application,
    summary: `${entries.length} modules of processes and solvers${readme && ', and its README'}`,
    markdown: `${blocks.filter(Boolean).join('\n\n')}\n`,
  };
}

export function kratosPages({ readmes, modules }: KratosDocumentation, version: string): Page[] {
  const ofModules = modules.map((module) => modulePage(module, modules));
  const ofApplications = Object.entries(readmes).map(([application, readme]) =>
    applicationPage(application, readme, ofModules),
  );
  const entries = ofApplications.map((page) =>
    listEntry(page.title, linkFrom(KRATOS_INDEX, page.path), page.summary),
  );
  const summary = `The READMEs, docstrings and default settings of Kratos ${version}.`;
  const title = 'The installed Kratos';
  const markdown = `# ${title}\n\n${summary}\n\n${entries.join('\n')}\n`;
  return [{ path: KRATOS_INDEX, title, summary, markdown }, ...ofApplications, ...ofModules];
}
