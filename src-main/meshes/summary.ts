import { NO_SIZE, type DataBlock, type EntityBlock, type Mesh, type Part } from '../mesh/model';
import { boundsOf } from '../mesh/query/bounds';
import { membersOf } from '../mesh/query/parts';
import { cadFacts } from './cad/recipe';
import type { MeshSummary, PartSummary } from './summary-schema';

function tally(counts: [name: string, count: number][]): Record<string, number> {
  const totals = new Map<string, number>();
  for (const [name, count] of counts) totals.set(name, (totals.get(name) ?? 0) + count);
  return Object.fromEntries(totals);
}

const total = (blocks: { ids: Uint32Array }[]) =>
  blocks.reduce((sum, { ids }) => sum + ids.length, 0);
const byType = (blocks: EntityBlock[]) => tally(blocks.map(({ name, ids }) => [name, ids.length]));
const byVariable = (blocks: DataBlock[]) =>
  tally(blocks.map(({ variable, indices }) => [variable, indices.length]));

function membersByType(blocks: EntityBlock[], ascendingMembers: Uint32Array) {
  const counts: [string, number][] = [];
  let blockEnd = 0;
  let next = 0;
  for (const { name, ids } of blocks) {
    const first = next;
    blockEnd += ids.length;
    while (next < ascendingMembers.length && ascendingMembers[next] < blockEnd) next++;
    if (next > first) counts.push([name, next - first]);
  }
  return tally(counts);
}

function summarizePart(mesh: Mesh, part: Part): PartSummary {
  const elements = membersOf(part, 'elements');
  const conditions = membersOf(part, 'conditions');
  const geometries = membersOf(part, 'geometries').length;
  const constraints = membersOf(part, 'constraints').length;
  return {
    nodes: membersOf(part, 'nodes').length,
    elements: elements.length,
    conditions: conditions.length,
    ...(geometries > 0 && { geometries }),
    ...(constraints > 0 && { constraints }),
    element_types: membersByType(mesh.elements, elements),
    condition_types: membersByType(mesh.conditions, conditions),
    sub_model_parts: summarizeParts(mesh, part.parts),
  };
}

function summarizeParts(mesh: Mesh, parts: Part[]): Record<string, PartSummary> {
  return Object.fromEntries(parts.map((part) => [part.name, summarizePart(mesh, part)]));
}

export function summarizeMesh(mesh: Mesh, hasBom: boolean): MeshSummary {
  const nodalValues = mesh.nodalData.filter((block) => !block.isFlag);
  const isScalar = (block: DataBlock) => (block.sizes.at(0) ?? NO_SIZE) === NO_SIZE;
  return {
    num_nodes: mesh.nodes.ids.length,
    num_elements: total(mesh.elements),
    num_conditions: total(mesh.conditions),
    elements_by_type: byType(mesh.elements),
    conditions_by_type: byType(mesh.conditions),
    properties_ids: mesh.properties.map(({ id }) => id).sort((a, b) => a - b),
    bounding_box: boundsOf(mesh.nodes.coordinates),
    sub_model_parts: summarizeParts(mesh, mesh.parts),
    num_tables: mesh.tables.length,
    elemental_data_by_variable: byVariable(mesh.elementalData),
    conditional_data_by_variable: byVariable(mesh.conditionalData),
    scalar_nodal_data_by_variable: byVariable(nodalValues.filter(isScalar)),
    vector_nodal_data_by_variable: byVariable(nodalValues.filter((block) => !isScalar(block))),
    nodal_flags_by_variable: byVariable(mesh.nodalData.filter((block) => block.isFlag)),
    ...(mesh.geometries.length > 0 && {
      num_geometries: total(mesh.geometries),
      geometries_by_type: byType(mesh.geometries),
    }),
    ...(mesh.constraints.length > 0 && { num_constraints: total(mesh.constraints) }),
    ...cadFacts(mesh),
    has_bom: hasBom,
  };
}
