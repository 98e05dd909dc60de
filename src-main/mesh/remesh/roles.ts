// What a remeshed mesh must have again: kinds of entities, and sets of nodes.
import type { CellType } from '../cell-types';
import { concatenate, IndexColumn, sortedUnique } from '../columns';
import { ENTITY_KINDS, type EntityKind, type Mesh, type Part } from '../model';
import { membersOf, partsByPath } from '../query/parts';
import { rowOf } from './simplices';

/** Numbers lists of labels, so that a column of numbers can hold a list for each row. */
export class Palette<Label> {
  readonly labels: Label[][] = [[]];
  private readonly longer = [new Map<Label, number>()];

  /** The colour that has the labels of `colour`, and one more. */
  add(colour: number, label: Label): number {
    const known = this.longer[colour].get(label);
    if (known !== undefined) return known;
    this.longer[colour].set(label, this.labels.length);
    this.longer.push(new Map());
    return this.labels.push([...this.labels[colour], label]) - 1;
  }
}

/** Entities of one type and property that are in the same parts. */
export interface Role {
  kind: EntityKind;
  name: string;
  cell: CellType;
  propertyId: number;
  parts: Part[];
  indices: IndexColumn;
  nodes: IndexColumn;
}

function rolesOfKind(mesh: Mesh, kind: EntityKind): Role[] {
  const palette = new Palette<Part>();
  const colours = new Uint32Array(mesh[kind].reduce((sum, { ids }) => sum + ids.length, 0));
  for (const [, part] of partsByPath(mesh.parts)) {
    for (const index of sortedUnique(part[kind]))
      colours[index] = palette.add(colours[index], part);
  }
  const roles = new Map<string, Role>();
  let index = 0;
  for (const { name, cell, ids, propertyIds, connectivity } of mesh[kind]) {
    for (let row = 0; row < ids.length; row++, index++) {
      const propertyId = propertyIds[row] ?? 0;
      const key = `${name} ${propertyId} ${colours[index]}`;
      const role = roles.get(key) ?? {
        kind,
        name,
        cell,
        propertyId,
        parts: palette.labels[colours[index]],
        indices: new IndexColumn(),
        nodes: new IndexColumn(),
      };
      roles.set(key, role);
      role.indices.push(index);
      role.nodes.extend(cell.nodeCount).set(rowOf(connectivity, cell, row));
    }
  }
  return [...roles.values()];
}

export function rolesOf(mesh: Mesh): Role[] {
  return ENTITY_KINDS.flatMap((kind) => rolesOfKind(mesh, kind));
}

/** Parts that list other nodes than those of their entities and children. */
export function nodeListParts(mesh: Mesh, roles: Role[]): [path: string, part: Part][] {
  return partsByPath(mesh.parts).filter(([, part]) => {
    const own = roles.filter(({ parts }) => parts.includes(part));
    const children = part.parts.map((child) => membersOf(child, 'nodes'));
    const ofEntities = own.map(({ nodes }) => nodes.toArray());
    const implied = sortedUnique(concatenate([...ofEntities, ...children]));
    const listed = membersOf(part, 'nodes');
    return listed.length !== implied.length || listed.some((node, i) => node !== implied[i]);
  });
}
