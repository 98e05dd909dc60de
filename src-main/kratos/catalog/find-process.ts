import { WorkbenchError } from '../../platform/errors';
import { alternativesHint } from '../../platform/suggest';
import type { Catalog } from './catalog';
import { notInstalled } from './listing';
import { processModule, stockModuleName } from './process-names';
import type { ProcessDefaults } from './types';

/** A stock process, by its module alone or with its package. */
export async function findProcess(
  catalog: Catalog,
  pythonModule: string,
  kratosModule?: string | null,
): Promise<ProcessDefaults> {
  const named = await catalog.processDefaults(pythonModule, kratosModule ?? undefined);
  if (named) return named;

  const fullName = stockModuleName(pythonModule, kratosModule ?? undefined);
  const wanted = fullName ? processModule(fullName).module : pythonModule;
  const all = await catalog.processes();
  const packages = all
    .filter(({ module }) => module === wanted)
    .map((found) => found.kratos_module);
  const only = packages.length === 1 ? packages[0] : packages.find((name) => !name.includes('.'));
  const found = !fullName && only && (await catalog.processDefaults(wanted, only));
  if (found) return found;

  if (packages.length > 0) {
    const message = fullName
      ? `Kratos has no module ${fullName}.`
      : `Several applications have ${wanted}.`;
    throw new WorkbenchError('UnknownProcess', message, {
      hint: `Give kratos_module: ${packages.join(' or ')}.`,
    });
  }
  const wheel = catalog.wheelWith('processes', wanted);
  if (wheel) throw notInstalled(wanted, wheel);
  throw new WorkbenchError(
    'UnknownProcess',
    `The installed Kratos has no process "${pythonModule}".`,
    {
      hint: alternativesHint(
        wanted,
        all.map(({ module }) => module),
        'processes',
      ),
    },
  );
}
