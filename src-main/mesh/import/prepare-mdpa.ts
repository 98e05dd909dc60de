import { describeCell } from '../cell-types';
import { isGeometryName } from '../entity-names';
import type { MdpaFile } from '../formats/mdpa/read';
import type { EntityBlock, Mesh } from '../model';
import { scaleCoordinates } from './placement';
import { topDimension, type Prepared, type PrepareOptions } from './prepare';
import { repairMesh } from './repair';
import { chooseTypes, spaceOf } from './retype';
import { solverLimits } from './solver-limits';
import { conditionNameFor, elementNameFor } from '../type-names';

/** meshio heads a block with the name of a geometry, which Kratos cannot read. */
function replaceGeometryNames({ mesh, lines }: MdpaFile, options: PrepareOptions) {
  const space = spaceOf(mesh);
  const notes: string[] = [];
  const retyped = (blocks: EntityBlock[], needed: string, nameFor: typeof elementNameFor) =>
    blocks.map((block) => {
      if (!isGeometryName(block.name)) return block;
      const name = nameFor(options.physics ?? 'generic', block.cell, space);
      notes.push(
        `line ${lines.headers.get(block)}: ${block.name} is a geometry, but these ${block.ids.length} ${block.cell.family}s need ${needed} type. The default for a ${describeCell(block.cell)} is ${name}.`,
      );
      return { ...block, name };
    });
  const elements = retyped(mesh.elements, 'an element', elementNameFor);
  const conditions = retyped(mesh.conditions, 'a condition', conditionNameFor);
  return { mesh: { ...mesh, elements, conditions }, notes };
}

function holdsValues({ data, tables, properties, constraints, ...mesh }: Mesh): boolean {
  const lists = [data, tables, constraints, mesh.nodalData, mesh.elementalData];
  return [...lists, mesh.conditionalData, ...properties.map(({ entries }) => entries)].some(
    ({ length }) => length > 0,
  );
}

/** Keeps every block, and the types unless others are asked for. */
export function prepareMdpa(source: MdpaFile, options: PrepareOptions): Prepared {
  const named = replaceGeometryNames(source, options);
  const { mesh: repaired, repairs, notes } = repairMesh(named.mesh, source.lines);
  const { coordinates, scale } = scaleCoordinates(repaired.nodes.coordinates, options);
  const mesh = chooseTypes({ ...repaired, nodes: { ...repaired.nodes, coordinates } }, options);
  if (mesh.cad) {
    mesh.cad = { ...mesh.cad, placement: mesh.cad.placement.map((value) => value * scale) };
  }
  if (scale !== 1 && holdsValues(mesh)) {
    notes.push('Only the coordinates are scaled, not the properties, tables or data.');
  }
  const namesOf = ({ elements }: Mesh) => new Set(elements.map(({ name }) => name));
  const now = namesOf(mesh);
  const replaced = [...namesOf(repaired)].filter((name) => !now.has(name));
  if (replaced.length > 0) notes.push(`${[...now].join(', ')} replaces ${replaced.join(', ')}.`);
  const dim = topDimension(mesh.elements.length > 0 ? mesh.elements : mesh.geometries);
  const limits = options.element_name ? [] : solverLimits(mesh, options.physics);
  return { mesh, result: { dim, scale, repairs }, notes: [...named.notes, ...notes, ...limits] };
}
