import { concatenate } from '../../mesh/columns';
import type { EntityBlock, Mesh } from '../../mesh/model';
import { numberAt, objectAt, objectsIn, stringAt } from '../../platform/json';
import { describeElements } from './bodies';
import { kindOf } from './element-kinds';
import { unlessSupplied, within, type Finding, type Material } from './field';
import { blocksIn, memberMask, members, remember } from './mesh-questions';
import { isSetElsewhere, pathOf, type Model } from './model';

/** A material on the elements that no later one takes from it. */
export interface AppliedMaterial extends Material {
  part: string;
  path: string;
  blocks: EntityBlock[];
  /** Empty if it has none. */
  law: string;
  /** With those of the mesh's Properties of the same id. Those from tables are null. */
  values: Record<string, unknown>;
}

function valuesOf({ mesh }: Model, { entry }: Material): Record<string, unknown> {
  const inMesh = mesh.properties.find(({ id }) => id === numberAt(entry, 'properties_id'));
  const tabled = [...objectsIn(entry.Material)].flatMap(
    ([table]) => stringAt(table, 'output_variable') ?? [],
  );
  const accessed = ['Accessors', 'accessors'].flatMap((key) =>
    [...objectsIn(objectAt(entry, 'Material', key))].flatMap(([object]) => Object.values(object)),
  );
  const given = Object.entries(objectAt(entry, 'Material', 'Variables'));
  return Object.fromEntries([
    ...[...tabled, ...accessed]
      .filter((name) => typeof name === 'string')
      .map((name) => [name, null]),
    ...(inMesh?.entries ?? []).map(({ variable, value }) => [variable, value]),
    ...given.map(([name, value]) => [name.split('.').at(-1), value]),
  ]);
}

export function appliedMaterials(model: Model): AppliedMaterial[] {
  const { mesh } = model;
  const placed = model.materials.flatMap((material) => {
    const part = stringAt(material.entry, 'model_part_name') ?? '';
    const path = pathOf(model, part);
    return path === undefined ? [] : [{ ...material, part, path }];
  });
  const paths = placed.map(({ path }) => path);
  const inUse = remember(mesh, ['materials in use', paths], () => {
    const owners = new Int32Array(members(mesh, '', 'elements').length).fill(-1);
    paths.forEach((path, index) => {
      for (const element of members(mesh, path, 'elements')) owners[element] = index;
    });
    const isUsed = paths.map(() => false);
    for (const owner of owners) if (owner >= 0) isUsed[owner] = true;
    return isUsed;
  });
  return placed.flatMap((material, index) => {
    if (!inUse[index]) return [];
    const values = valuesOf(model, material);
    const name = stringAt(material.entry, 'Material', 'constitutive_law', 'name');
    const law = (name ?? stringAt(values, 'CONSTITUTIVE_LAW') ?? '').split('.').at(-1) ?? '';
    return [{ ...material, blocks: blocksIn(mesh, material.path, 'elements'), law, values }];
  });
}

export function hasMaterialValue({ materials, mesh }: Model, pattern: RegExp): boolean {
  const names = [
    ...materials.flatMap(({ entry }) => Object.keys(objectAt(entry, 'Material', 'Variables'))),
    ...mesh.properties.flatMap(({ entries }) => entries.map(({ variable }) => variable)),
  ];
  return names.some((name) => pattern.test(name));
}

/** A material under the part's nodes that has no density, and whether none of them has one. */
export function lacksMass(model: Model, path: string) {
  const { mesh } = model;
  const under = appliedMaterials(model).filter((material) =>
    remember(mesh, ['touches', path, material.path], () => {
      const isLoaded = memberMask(mesh, [path], 'nodes');
      return members(mesh, material.path, 'nodes').some((node) => isLoaded[node]);
    }),
  );
  const massless = under.filter(
    ({ values, entry }) =>
      (values.DENSITY === undefined || values.DENSITY === 0) &&
      !('SHELL_ORTHOTROPIC_LAYERS' in values || 'sub_properties' in entry),
  );
  const hasOtherMass = mesh.elements.some((block) => kindOf(block) === 'other');
  if (massless.length === 0) return undefined;
  return { name: massless[0].part, isAll: massless.length === under.length && !hasOtherMass };
}

function isOnlyNodes(mesh: Mesh, path: string): boolean {
  return members(mesh, path, 'elements').length + members(mesh, path, 'conditions').length === 0;
}

export function checkCoverage(model: Model): Finding[] {
  const { mesh, physics, roots } = model;
  const paths = model.materials.map(({ entry }) =>
    pathOf(model, stringAt(entry, 'model_part_name')),
  );
  const known = paths.filter((path) => path !== undefined);
  const isOnNodes =
    ['CONDUCTIVITY', 'VISCOSITY'].some((name) => isSetElsewhere(model, name)) ||
    (physics === 'thermal' && known.some((path) => isOnlyNodes(mesh, path)));
  const isShared = roots.length > 1 && physics !== 'structural';
  if (known.length < paths.length || isOnNodes || isShared) return [];
  const ids = model.materials.map(({ entry }) => numberAt(entry, 'properties_id'));
  const bare = remember(mesh, ['no material', physics, roots[0], known, ids], () => {
    const isCovered = memberMask(mesh, known, 'elements');
    const filled = mesh.properties.filter(({ entries }) => entries.length > 0).map(({ id }) => id);
    // Elements also get a material whose id they have in the mesh, except for nodal values.
    const given = new Set(physics === 'thermal' ? filled : [...filled, ...ids]);
    const needsNone = concatenate(
      mesh.elements.map((block) => {
        const isExempt = physics === 'structural' && kindOf(block) === 'other';
        return block.propertyIds.map((id) => Number(isExempt || given.has(id)));
      }),
    );
    const isBare = (element: number) => !isCovered[element] && !needsNone[element];
    return needsNone.some((_, element) => isBare(element))
      ? describeElements(mesh, roots[0], isBare)
      : null;
  });
  if (!bare) return [];
  const [first] = model.materials;
  return [
    unlessSupplied(model.unknown, {
      severity: 'error',
      type: 'MissingMaterial',
      message: `No material is given to ${bare.name}.`,
      hint: `Add one for ${bare.model_part} to the materials file.`,
      source: first
        ? { file: first.file, at: ['properties'] }
        : within(model, 'material_import_settings'),
      model_part: bare.model_part,
      mesh_ids: bare.mesh_ids,
    }),
  ];
}
