// Kratos registers each type for some shapes only, so a name cannot just take a new node count.
import { WorkbenchError } from '../../platform/errors';
import { describeCell, type CellFamily, type CellType } from '../cell-types';
import { shapeOfName, spaceDimension } from '../entity-names';
import { STRUCTURAL_FLAWS } from '../import/solver-limits';
import { conditionNameFor, elementNameFor, type Space } from '../type-names';
import { SINGULAR, type EntityKind, type Mesh } from '../model';

const PLANE = '2D3N 2D4N 2D6N 2D8N 2D9N';
const CONTINUUM = `${PLANE} 3D4N 3D5N 3D6N 3D8N 3D10N 3D13N 3D15N 3D20N 3D27N`;
const LINEAR = '2D3N 2D4N 3D4N 3D8N';
const LINES = '2D2N 2D3N 3D2N 3D3N';
const SURFACES = '3D3N 3D4N 3D6N 3D8N 3D9N';

export const REGISTERED_SUFFIXES = new Map(
  Object.entries({
    SmallDisplacementElement: CONTINUUM,
    TotalLagrangianElement: CONTINUUM,
    UpdatedLagrangianElement: CONTINUUM,
    AxisymSmallDisplacementElement: PLANE,
    AxisymTotalLagrangianElement: PLANE,
    AxisymUpdatedLagrangianElement: PLANE,
    SmallDisplacementBbarElement: '2D4N 3D8N',
    SmallDisplacementMixedVolumetricStrainElement: LINEAR,
    ShellThinElementCorotational: '3D3N 3D4N',
    ShellThickElementCorotational: '3D3N 3D4N',
    MembraneElement: '3D3N 3D4N',
    LinearTrussElement: LINES,
    LinearTimoshenkoBeamElement: '2D2N 2D3N 3D2N',
    LaplacianElement: '2D3N 3D4N 3D8N 3D27N',
    EulerianConvDiff: LINEAR,
    AxisymmetricEulerianConvectionDiffusion: '2D3N 2D4N',
    LineLoadCondition: LINES,
    AxisymLineLoadCondition: '2D2N 2D3N',
    SmallDisplacementLineLoadCondition: LINES,
    MovingLoadCondition: LINES,
    SurfaceLoadCondition: SURFACES,
    SmallDisplacementSurfaceLoadCondition: SURFACES,
    ThermalFace: '2D2N 3D3N 3D4N',
    FluxCondition: '2D2N 3D3N 3D4N',
    WallCondition: '2D2N 3D3N',
  }).map(([stem, suffixes]) => [stem, suffixes.split(' ')]),
);

const GENERIC = /^(?:Point|Line|Surface)?(?:Element|Condition)$/;
/** Thermal and fluid solvers put their own types in the place of those that they read. */
const REPLACED = /Laplacian|ConvDiff|Diffusion|VMS|FractionalStep|Stokes|Thermal|Flux|Wall/;

const GEOMETRY_STEMS: Record<CellFamily, string> = {
  point: 'Point',
  line: 'Line',
  triangle: 'Triangle',
  quadrilateral: 'Quadrilateral',
  tetrahedron: 'Tetrahedra',
  hexahedron: 'Hexahedra',
  prism: 'Prism',
  pyramid: 'Pyramid',
};

export const stemOf = (name: string) => name.replace(/[123]D(?:\d+N)?$/, '');

/** The name of the same kind of type on another cell, if Kratos is known to have it. */
export function siblingName(kind: EntityKind, stem: string, cell: CellType, space: Space) {
  const suffix = `${space}D${cell.nodeCount}N`;
  const exists = REGISTERED_SUFFIXES.get(stem)?.includes(suffix);
  return exists && shapeOfName(kind, stem + suffix) === cell ? stem + suffix : undefined;
}

export interface Derivation {
  kind: EntityKind;
  /** The old type. */
  name: string;
  cell: CellType;
  /** Those of the old type by default. */
  stem?: string;
  space?: Space;
  /** The argument by which the caller can choose. */
  argument: string;
}

/** A registered name for what cells of a type have become. */
export function derivedName(derivation: Derivation, notes: Set<string>): string {
  const { kind, name, cell, argument } = derivation;
  const { stem = stemOf(name), space = spaceDimension(name) ?? 3 } = derivation;
  if (kind === 'geometries') return `${GEOMETRY_STEMS[cell.family]}${space}D${cell.nodeCount}`;
  const sibling = siblingName(kind, stem, cell, space);
  if (sibling) return sibling;
  const generic = (kind === 'elements' ? elementNameFor : conditionNameFor)('generic', cell, space);
  if (GENERIC.test(stem)) return generic;
  const lack = `No type like ${name} is known for a ${describeCell(cell)}`;
  if (!REPLACED.test(stem)) {
    throw new WorkbenchError('InvalidArguments', `${lack}.`, {
      hint: `Give a registered ${SINGULAR[kind]} type for that cell in ${argument}.`,
    });
  }
  notes.add(`${lack}, so those are ${generic}, which does nothing unless the solver replaces it.`);
  return generic;
}

/** Warnings of the cells that fail the patch test in Kratos. */
export function unreliableCells({ elements }: Mesh): string[] {
  return [...new Set(elements.flatMap(({ cell }) => STRUCTURAL_FLAWS.get(cell) ?? []))];
}
