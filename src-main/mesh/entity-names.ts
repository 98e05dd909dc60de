import { CELLS, findCellType, type CellType } from './cell-types';
import type { EntityKind } from './model';

// Kratos takes an entity's shape from a registered prototype and never parses the name.
// Without Kratos, the shape comes from a table of names, then the suffix, then the row length.

const GEOMETRY_NAME =
  /^(?:Point|Sphere|Line|Triangle|Quadrilateral|Tetrahedra|Hexahedra|Prism|Pyramid)[23]D(\d*)$/;

const SIMPLEX_ELEMENT =
  '(?:VMS|VMSAdjointElement|VMSLinearizedDarcy|FractionalStep|FractionalStepDiscontinuous|ConvDiff|SpalartAllmaras|StationaryStokes)';

const NAMES_WITHOUT_COUNT: [RegExp, CellType][] = [
  [new RegExp(`${SIMPLEX_ELEMENT}2D$`), CELLS.triangle3],
  [new RegExp(`${SIMPLEX_ELEMENT}3D$`), CELLS.tetrahedron4],
  [/WallCondition(?:Discontinuous)?2D$/, CELLS.line2],
  [/WallCondition(?:Discontinuous)?3D$/, CELLS.triangle3],
  [/^SpringDamperElement[23]D$|PeriodicCondition(?:[23]D)?$/, CELLS.line2],
  [/PeriodicConditionEdge(?:[23]D)?$/, CELLS.quadrilateral4],
  [/^PeriodicConditionCorner$/, CELLS.hexahedron8],
  [/Particle[23]D$|^Point[23]D$/, CELLS.point],
];

/** Words that tell a cell's own dimension, where its node count allows several. */
const DIMENSION_WORDS: [RegExp, number][] = [
  [/SolidShell|Prism|Tetrahedra|Hexahedra|Pyramid/, 3],
  [/Line(?!ar)|Beam|Truss|Cable|MovingLoad/, 1],
  [/Shell|Membrane|Surface|Triangle|Quadrilateral|PrismCondition2D/, 2],
];

export function isGeometryName(name: string): boolean {
  return GEOMETRY_NAME.test(name);
}

/** The dimension of the space that the name declares, if it does. */
export function spaceDimension(name: string): 2 | 3 | undefined {
  const digit = /([23])D(?:\d|$)/.exec(name)?.[1];
  if (digit === undefined) return undefined;
  return digit === '2' ? 2 : 3;
}

/** The shape of an entity with a known number of nodes. */
export function shapeWithNodes(
  kind: EntityKind,
  name: string,
  nodeCount: number,
): CellType | undefined {
  const space = spaceDimension(name) ?? 3;
  const usual = kind === 'conditions' ? space - 1 : space;
  const named = DIMENSION_WORDS.filter(([words]) => words.test(name)).map(([, own]) => own);
  for (const dimension of [...named, usual, 2, 1, 0, 3]) {
    const cell = dimension <= space ? findCellType(dimension, nodeCount) : undefined;
    if (cell) return cell;
  }
  return undefined;
}

/** The shape that a name fixes, if it does. */
export function shapeOfName(kind: EntityKind, name: string): CellType | undefined {
  const listed = NAMES_WITHOUT_COUNT.find(([pattern]) => pattern.test(name));
  if (listed) return listed[1];
  const count = GEOMETRY_NAME.exec(name)?.[1] ?? /[123]D(\d+)N/.exec(name)?.[1];
  return count ? shapeWithNodes(kind, name, Number(count)) : undefined;
}
