import type { Bounds } from '../../platform/arrays';

/** A vertex, edge, face or solid. */
export interface CadEntity {
  dimension: number;
  tag: number;
  type: string;
  /** Its length, area or volume. */
  measure: number;
  /** At a few places on an edge or face. */
  curvatures: number[];
  /** Tags of the entities, one dimension lower, that bound it. */
  sides: number[];
  /** Its names in a STEP or IGES file. */
  labels: string[];
  /** Its physical groups in a script; an unnamed one is empty. */
  groups: string[];
}

export interface CadDescription {
  version: string;
  box: Bounds;
  entities: CadEntity[];
  sewn: boolean;
  looseFaces: number;
  overlaps: number;
}

export const ENTITY_NOUNS = ['vertex', 'edge', 'face', 'solid'];

export const entityKey = (dimension: number, tag: number) => `${ENTITY_NOUNS[dimension]} ${tag}`;

export function entitiesOf({ entities }: CadDescription, dimension: number): CadEntity[] {
  return entities.filter((entity) => entity.dimension === dimension);
}

/** That of the elements. */
export function meshedDimension({ entities }: CadDescription, atMost: number): number {
  return Math.min(
    atMost,
    entities.reduce((top, { dimension }) => Math.max(top, dimension), 0),
  );
}
