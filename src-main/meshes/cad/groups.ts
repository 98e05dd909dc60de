// Which parts a new mesh of a geometry gets.
import type { RawBlock } from '../../mesh/raw-mesh';
import {
  entitiesOf,
  ENTITY_NOUNS,
  entityKey,
  type CadDescription,
  type CadEntity,
} from './description';
import type { Geometry } from './recipe';

/** What exporters write where the designer gave no name. */
const NO_NAME = /^(?:|Shapes|NONE|SOLID|SHELL|FACE|COMPOUND|ASSEMBLY|Open CASCADE .*|=>.*|\d+)$/;

/** A label is a path through the assembly. Its last true name counts. */
function namesOf({ labels }: CadEntity): string[] {
  return labels.flatMap(
    (label) => label.split('/').findLast((name) => !NO_NAME.test(name.trim())) ?? [],
  );
}

function automaticGroups(geometry: Geometry, description: CadDescription, dimension: number) {
  const bodies = entitiesOf(description, dimension);
  const uses = new Map<number, number>();
  for (const side of bodies.flatMap(({ sides }) => sides))
    uses.set(side, (uses.get(side) ?? 0) + 1);
  const polygonSides =
    geometry.kind === 'polygon' ? geometry.loops.flatMap(({ parts }) => parts) : [];
  const groups = new Map<string, string[]>();
  const numbered = (entity: CadEntity) => `${ENTITY_NOUNS[entity.dimension]}_${entity.tag}`;
  for (const body of bodies) {
    const names = namesOf(body);
    const own = names.length === 0 && bodies.length > 1 ? [numbered(body)] : names;
    groups.set(entityKey(dimension, body.tag), ['domain', ...own]);
  }
  const bodyNames = new Set([...groups.values()].flat());
  for (const side of entitiesOf(description, dimension - 1)) {
    const names = namesOf(side).filter((name) => !bodyNames.has(name));
    const isOuter = uses.get(side.tag) === 1;
    const own =
      geometry.kind === 'file' ? [numbered(side)] : polygonSides.slice(side.tag - 1, side.tag);
    groups.set(
      entityKey(side.dimension, side.tag),
      isOuter ? ['boundary', ...own, ...names] : names,
    );
  }
  return groups;
}

/** Puts the blocks that are to become elements and conditions into groups. */
export function groupBlocks(
  blocks: RawBlock[],
  geometry: Geometry,
  description: CadDescription,
  dimension: number,
): RawBlock[] {
  const isBody = ({ cell }: RawBlock) => cell.dimension === dimension;
  const named = blocks.filter(({ groups }) => groups.length > 0);
  // As in Gmsh, a script that names some bodies means only those.
  if (named.some(isBody)) return blocks;
  if (named.length > 0)
    return blocks.map((block) => (isBody(block) ? { ...block, groups: ['domain'] } : block));
  const groups = automaticGroups(geometry, description, dimension);
  return blocks.map((block) => {
    const own = groups.get(entityKey(block.cell.dimension, block.entityTag ?? 0));
    return { ...block, groups: [...new Set(own)] };
  });
}

/** The names that the file itself gives. */
export function givenNames({ entities }: CadDescription): string[] {
  const names = entities.flatMap((entity) => [...entity.groups, ...namesOf(entity)]);
  return [...new Set(names.filter(Boolean))];
}
