import { copyFile, writeFile } from 'node:fs/promises';
import type { Actor } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import type { JsonObject } from '../../platform/json';
import { DEFAULT_PARAMETERS_FILE } from '../case-folder';
import { settingsFile, settingsTextWithUnits } from '../case-settings';
import type { CaseServices } from '../cases';
import type { UnitSystem } from '../schema';
import { formatKratosJson } from '../format-json';
import { fillTemplate, resolvePlaceholders } from './placeholders';
import { lookUp, templateFile, TEMPLATES } from './registry';

export interface MeshGrid {
  size: number[];
  divisions: number[];
}

export interface ProjectRequest {
  directory: string;
  template: string;
  overrides: JsonObject;
  mesh?: MeshGrid | 'demo' | { copyOf: string };
  /** Null where they are known to be unknown. */
  units?: UnitSystem | null;
  /** Changes the parameters before they are written. */
  adapt?(parameters: unknown): void;
  overwrite: boolean;
}

const DEMO_MESH = { size: [1, 0.2, 0.2], divisions: [10, 2, 2] };

const MATERIAL_VALUES = /modulus|density|conductivity|specific_heat|viscosity/;

/** The template's own materials are in SI. Once the caller gives others, the system is unknown. */
function impliedUnits({ template, overrides }: ProjectRequest): UnitSystem | null {
  const differs = ([name, value]: [string, unknown]) =>
    MATERIAL_VALUES.test(name) && value !== TEMPLATES[template].placeholders[name].default;
  return Object.entries(overrides).some(differs) ? null : 'SI';
}

export async function createProject(request: ProjectRequest, services: CaseServices, actor: Actor) {
  const { paths, files, compute } = services;
  const template = lookUp(TEMPLATES, request.template, 'template');
  const values = resolvePlaceholders(template, request.overrides);
  const inCase = (name: unknown) => paths.resolve(String(name), request.directory);
  const render = (name: string) => fillTemplate(templateFile(request.template, name), values);
  const parameters = render('ProjectParameters.json');
  request.adapt?.(parameters);
  const units = request.units === undefined ? impliedUnits(request) : request.units;

  const dimension = values.domain_size === 3 ? 3 : 2;
  const meshFile = inCase(`${values.mdpa_basename}.mdpa`);
  const texts = [
    [inCase(DEFAULT_PARAMETERS_FILE), formatKratosJson(parameters)],
    [inCase(values.materials_filename), formatKratosJson(render('Materials.json'))],
    [
      inCase(settingsFile(request.directory)),
      await settingsTextWithUnits(request.directory, units),
    ],
  ];
  const created = [...texts.map(([file]) => file), ...(request.mesh ? [meshFile] : [])];
  if (new Set(created).size < created.length) {
    throw new WorkbenchError('ValidationError', "materials_filename is another file's name.", {
      hint: 'Choose a name of its own, such as Materials.json.',
    });
  }
  for (const file of created) {
    await (request.overwrite ? files.markRead(actor, file) : files.refuseIfUnknown(actor, file));
  }

  await files.writeAll(actor, created, async (drafts) => {
    await Promise.all(texts.map(([, text], index) => writeFile(drafts[index], text)));
    if (!request.mesh) return;
    const mesh = request.mesh === 'demo' ? DEMO_MESH : request.mesh;
    if ('copyOf' in mesh) return copyFile(mesh.copyOf, drafts[texts.length]);
    const { size, divisions } = mesh;
    await compute.run('createStructuredMesh', {
      file: drafts[texts.length],
      kind: dimension === 3 ? 'box' : 'rectangle',
      size: size.slice(0, dimension),
      divisions: divisions.slice(0, dimension),
      elementName: template.mesh.element[dimension],
      conditionName: template.mesh.condition[dimension],
      triangles: template.mesh.simplices,
    });
  });
  return { template, created, meshFile, dimension, warnings: [] as string[] } as const;
}
