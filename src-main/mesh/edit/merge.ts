import { sequence } from '../columns';
import type { EntityBlock, MemberKind, Mesh } from '../model';
import { counted } from './losses';
import { CONNECTED_KINDS, countOf, highestId, idsOf, refuseHighId } from './members';
import { mergeDefinitions } from './merge-definitions';
import { reindex, type IndexMaps } from './reindex';
import { mapIds } from './renumber';
import { joinRows, maskOf, takeRows } from './rows';
import { isPlaneMesh } from './transform';
import { countCollapsed, describeSeam, matchNodes, mergeNodalData } from './weld';

function idOffset(first: Mesh, other: Mesh, kind: MemberKind): number {
  const offset = highestId(first, kind) + Number(idsOf(other, kind).includes(0));
  refuseHighId(kind, offset + highestId(other, kind));
  return offset;
}

/** The other mesh, with the ids and indices that it has in the merged one. */
function placeAfter(first: Mesh, other: Mesh, nodes: Uint32Array): Mesh {
  const maps: IndexMaps = { nodes };
  for (const kind of CONNECTED_KINDS) {
    maps[kind] = sequence(countOf(other, kind), countOf(first, kind));
  }
  return mapIds(reindex(other, maps), (kind) => {
    const offset = idOffset(first, other, kind);
    return (id) => id + offset;
  });
}

const hasBody = (mesh: Mesh) => countOf(mesh, 'elements') + countOf(mesh, 'geometries') > 0;

/** A CAD origin stays true only if its model is still the whole body. */
function mergeCad(first: Mesh, other: Mesh) {
  const cad = (hasBody(other) ? undefined : first.cad) ?? (hasBody(first) ? undefined : other.cad);
  const isDropped = [first.cad, other.cad].some((origin) => origin && origin !== cad);
  const note = 'The merged mesh is not tied to a CAD model, since no one model describes it.';
  return { cad, notes: isDropped ? [note] : [] };
}

/** With a tolerance, each node of `second` joins the nearest node of `first` within it. */
export function mergeMeshes(first: Mesh, second: Mesh, tolerance?: number | null) {
  const { map, added, coincident } = matchNodes(first, second, tolerance);
  const other = placeAfter(first, second, map);
  const ownCount = first.nodes.ids.length;
  const joined = map.filter((node) => node < ownCount);
  const isShared = maskOf(ownCount + added.length, joined);
  const united = mergeDefinitions(first, other);
  const data = mergeNodalData(first, other, isShared);
  const origin = mergeCad(first, other);
  const followProperties = (block: EntityBlock) => ({
    ...block,
    propertyIds: united.properties.follow(block.propertyIds),
  });
  const mesh: Mesh = {
    ...united.definitions,
    ...(origin.cad && { cad: origin.cad }),
    nodes: {
      ids: joinRows(first.nodes.ids, takeRows(other.nodes.ids, added)),
      coordinates: joinRows(first.nodes.coordinates, takeRows(other.nodes.coordinates, added, 3)),
    },
    elements: [...first.elements, ...other.elements.map(followProperties)],
    conditions: [...first.conditions, ...other.conditions.map(followProperties)],
    geometries: [...first.geometries, ...other.geometries],
    constraints: [...first.constraints, ...other.constraints],
    nodalData: data.nodalData,
    elementalData: [...first.elementalData, ...other.elementalData],
    conditionalData: [...first.conditionalData, ...other.conditionalData],
  };

  const notes = [...united.notes, ...data.notes, ...origin.notes];
  const collapsed = countCollapsed(second, map);
  if (joined.length > 0) notes.push(...describeSeam(first, other, isShared));
  else if (typeof tolerance === 'number')
    notes.push(`No nodes lie within ${tolerance}, so the meshes are not joined.`);
  if (coincident > 0) {
    const subject = `The meshes touch at ${counted(coincident, 'nodes')} but are not joined there`;
    notes.push(`${subject}. To join them, give a merge_tolerance that covers the gap.`);
  }
  if (collapsed > 0) {
    notes.push(`${collapsed} entities have nodes that became one. Use a smaller merge_tolerance.`);
  }
  if (hasBody(first) && hasBody(other) && isPlaneMesh(first) !== isPlaneMesh(other)) {
    notes.push('One mesh has 2D types and the other has not. Kratos solves in one dimension.');
  }
  const result = {
    node_offset: idOffset(first, second, 'nodes'),
    element_offset: idOffset(first, second, 'elements'),
    condition_offset: idOffset(first, second, 'conditions'),
    geometry_offset: idOffset(first, second, 'geometries'),
    constraint_offset: idOffset(first, second, 'constraints'),
    ...(typeof tolerance === 'number' && {
      merge: { merged: joined.length, degenerate_entities: collapsed },
    }),
    coincident_nodes: coincident,
    united_parts: united.unitedParts,
    new_property_ids: Object.fromEntries(united.properties.newIds),
    new_table_ids: Object.fromEntries(united.tables.newIds),
  };
  return { mesh, result, notes };
}
