// Gives a part the conditions that a load needs, since Kratos ignores a load that has none.
import { concatenate } from '../../mesh/columns';
import { addConditions } from '../../mesh/edit/boundary';
import { keepOnly } from '../../mesh/edit/keep';
import { allExcept, countOf } from '../../mesh/edit/members';
import { hasPart, replacePart } from '../../mesh/edit/parts';
import { maskOf } from '../../mesh/edit/rows';
import { defaultConditionName } from '../../mesh/type-names';
import type { CellType } from '../../mesh/cell-types';
import type { Mesh } from '../../mesh/model';
import { findPart, partsByPath } from '../../mesh/query/parts';
import { highestDimension, type CellRows } from '../../mesh/query/sides';
import { blocksOf, cellsOfPart, countCells, held, turnedOutward } from './part-cells';
import { loadConditionsOf, type PartQuery } from './part-facts';
import { addTie, type Tie } from './tie';

export interface MeshNeed extends PartQuery {
  /** A face is any condition on the boundary: thermal and fluid solvers retype those. */
  needs?: 'load' | 'pressure' | 'moment' | 'face';
  /** Nothing is made if the part is of another dimension. */
  dimension?: number;
  tie?: Tie;
  /** The parts on which the same thing is set already. */
  rivals: string[];
  /** A part that was made for a condition that now goes. */
  drop?: string;
}

export interface Provided {
  mesh: Mesh;
  carrier: string;
  notes: string[];
  warnings?: string[];
}

export function freePartName(mesh: Mesh, path: string, word: string): string {
  const stem = `${path.replaceAll('.', '_') || 'all'}_${word}`;
  let count = 1;
  while (hasPart(mesh, `${stem}_${count}`)) count++;
  return `${stem}_${count}`;
}

function dropPart(mesh: Mesh, path: string): Mesh {
  const part = findPart(mesh, path);
  const rest = replacePart(mesh, part);
  const others = partsByPath(rest.parts).map(([, other]) => other.conditions);
  const isShared = maskOf(countOf(mesh, 'conditions'), concatenate(others));
  const own = part.conditions.filter((index) => !isShared[index]);
  return keepOnly(rest, {
    conditions: allExcept(mesh, 'conditions', own),
    constraints: allExcept(mesh, 'constraints', part.constraints),
  });
}

/** The rivals that hold some of the part's conditions, or would hold its new ones. */
export function sharersOf(mesh: Mesh, path: string, rivals: string[]): string[] {
  const isOwn = maskOf(countOf(mesh, 'conditions'), held(mesh, path, 'conditions'));
  const shares = (rival: string) =>
    !rival ||
    `${path}.`.startsWith(`${rival}.`) ||
    (hasPart(mesh, rival) && held(mesh, rival, 'conditions').some((index) => isOwn[index]));
  return rivals.filter(shares);
}

function create(
  mesh: Mesh,
  cells: CellRows[],
  part: string,
  name: (cell: CellType) => string,
  reuse: boolean,
) {
  const propertyId = mesh.elements[0]?.propertyIds[0] ?? 0;
  const added = addConditions(mesh, cells, { name, part, propertyId, reuse });
  const types = [...new Set(cells.map(({ cell }) => name(cell)))].join(', ');
  const notes = [`The mesh's part ${part} got ${countCells(cells)} conditions: ${types}.`];
  return { mesh: added.mesh, carrier: part, notes };
}

function provideFaces(mesh: Mesh, cells: CellRows[], { path, space }: MeshNeed) {
  const hasFaces = highestDimension(blocksOf(mesh, path, 'conditions')) === space - 1;
  if (hasFaces || !path || highestDimension(cells) !== space - 1) return undefined;
  const name = (cell: CellType) =>
    mesh.conditions.find((block) => block.cell === cell)?.name ??
    defaultConditionName(mesh.elements[0]?.name ?? '', cell);
  return create(mesh, cells, path, name, true);
}

/** Loads on different conditions add up, so one that would replace another gets its own. */
function provideLoads(mesh: Mesh, cells: CellRows[], { path, space, needs, rivals }: MeshNeed) {
  const word = needs === 'moment' ? 'Moment' : 'Load';
  const existing = loadConditionsOf(mesh, path, highestDimension(cells), word);
  const isFree = sharersOf(mesh, path, rivals).length === 0;
  const facesRight = needs !== 'pressure' || turnedOutward(mesh, existing).flipped === 0;
  if (isFree && facesRight && countCells(existing) === countCells(cells)) return undefined;
  const isAxisymmetric = mesh.elements.some(({ name }) => name.startsWith('Axisym'));
  const element = `${isAxisymmetric ? 'Axisym' : ''}SmallDisplacementElement${space}D4N`;
  const name = (cell: CellType) =>
    needs === 'moment' ? 'PointMomentCondition3D1N' : defaultConditionName(element, cell);
  const isInPlace = isFree && path && existing.length === 0;
  return create(mesh, cells, isInPlace ? path : freePartName(mesh, path, 'load'), name, false);
}

export function provide(source: Mesh, need: MeshNeed): Provided {
  const { path, space, needs, tie, drop } = need;
  const mesh = drop && hasPart(source, drop) ? dropPart(source, drop) : source;
  if (tie) return addTie(mesh, need, tie, freePartName(mesh, path, 'tie'));
  const unchanged = { mesh, carrier: path, notes: [] };
  const cells = needs ? cellsOfPart(mesh, path, space) : [];
  const dimension = highestDimension(cells);
  if (cells.length === 0 || dimension !== (need.dimension ?? dimension)) return unchanged;
  return (needs === 'face' ? provideFaces : provideLoads)(mesh, cells, need) ?? unchanged;
}
