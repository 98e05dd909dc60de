// The detached process that runs one study. It needs no service.
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { KratosBuild } from '../../kratos/build';
import type { Briefing } from './process';

const input = createInterface({ input: process.stdin });
const begun = once(input, 'close');
const [line] = (await once(input, 'line')) as [string];
const briefing = JSON.parse(line) as Briefing;
const { recipe } = briefing;
const build = recipe
  ? KratosBuild.probe(recipe.location, recipe.command)
  : Promise.reject(new Error('Kratos was not found.'));
// Reported by the first variant that needs it.
build.catch(() => {});

// Only now, so that it loads while Python imports Kratos.
const { runStudy } = await import('./run-study');
process.exit(await runStudy(briefing, build, begun));
