import { copyFile, writeFile } from 'node:fs/promises';
import type { Actor } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import type { JsonObject } from '../../platform/json';
import { DEFAULT_PARAMETERS_FILE } from '../case-folder';
import { settingsFile, settingsTextWithUnits } from '../case-settings';
import type { CaseServices } from '../cases';
import { formatKratosJson } from '../format-json';
import type { Declarations } from '../interface/declarations';
import type { MeshRecipe } from './mesh-recipe';
import type { CaseUnits } from './placeholders';
import { physicsOf, templateScripts, type Template } from './registry';
import { renderTemplate } from './render';

export interface ProjectRequest extends Partial<CaseUnits> {
  directory: string;
  template: string;
  overrides: JsonObject;
  mesh?: MeshRecipe | 'demo' | { copyOf: string };
  /** Changes the parameters before they are written. */
  adapt?(parameters: JsonObject): void;
  interface?: Declarations;
  overwrite: boolean;
}

function demoMesh({ mesh }: Template, dimension: 2 | 3): MeshRecipe {
  const size = [1, 0.2, 0.2].slice(0, dimension);
  const divisions = [10, 2, 2].slice(0, dimension);
  return mesh.demo?.[dimension] ?? { kind: 'grid', size, divisions };
}

export function writeTemplateMesh(
  { compute }: CaseServices,
  { template, dimension, units }: ReturnType<typeof renderTemplate>,
  mesh: MeshRecipe | 'demo',
  file: string,
) {
  return compute.run('createTemplateMesh', {
    file,
    recipe: mesh === 'demo' ? demoMesh(template, dimension) : mesh,
    physics: physicsOf(template),
    formulation: template.mesh,
    space: dimension,
    scale: units === 'mm-N-t-s' ? 1000 : 1,
  });
}

/** Readies files to be written whole. One that the actor has not read needs `overwrite`. */
export async function claimFiles(
  { files }: CaseServices,
  actor: Actor,
  claimed: string[],
  overwrite: boolean,
): Promise<void> {
  for (const file of claimed) {
    await (overwrite ? files.markRead(actor, file) : files.refuseIfUnknown(actor, file));
  }
}

export async function createProject(request: ProjectRequest, services: CaseServices, actor: Actor) {
  const { paths, files } = services;
  const { directory, mesh } = request;
  const rendered = renderTemplate(request.template, request.overrides, request);
  const { template, values, units, dimension, parameters, materials } = rendered;
  request.adapt?.(parameters);

  const inCase = (name: unknown) => paths.resolve(String(name), directory);
  const meshFile = inCase(`${values.mdpa_basename}.mdpa`);
  const settings = await settingsTextWithUnits(
    directory,
    units,
    request.temperature,
    request.interface,
  );
  const texts = [
    [inCase(DEFAULT_PARAMETERS_FILE), formatKratosJson(parameters)],
    ...(materials ? [[inCase(values.materials_filename), formatKratosJson(materials)]] : []),
    [inCase(settingsFile(directory)), settings],
    ...templateScripts(request.template).map(([name, text]) => [inCase(name), text]),
  ];
  const created = [...texts.map(([file]) => file), ...(mesh ? [meshFile] : [])];
  if (new Set(created).size < created.length) {
    throw new WorkbenchError('ValidationError', "materials_filename is another file's name.", {
      hint: 'Choose a name of its own, such as Materials.json.',
    });
  }
  await claimFiles(services, actor, created, request.overwrite);

  await files.writeAll(actor, created, async (drafts) => {
    await Promise.all(texts.map(([, text], index) => writeFile(drafts[index], text)));
    if (!mesh) return;
    const file = drafts[texts.length];
    if (mesh !== 'demo' && 'copyOf' in mesh) return copyFile(mesh.copyOf, file);
    await writeTemplateMesh(services, rendered, mesh, file);
  });
  return { template, created, meshFile, dimension, warnings: [] as string[] } as const;
}
