import { WorkbenchError } from '../../platform/errors';
import type { CellType } from '../cell-types';
import { concatenate, gather, sequence } from '../columns';
import { shapeOfName, spaceDimension } from '../entity-names';
import { ENTITY_KINDS, type EntityBlock, type EntityKind, type Mesh } from '../model';
import { MAY_BE_FLAT } from '../query/cell-faults';
import { cellQuality, invalidCells } from '../query/quality';
import { freeSides, type CellRows } from '../query/sides';
import { orderOf } from '../shape-functions';
import { checkNameFits } from './boundary';
import { patternsFor, type ConversionOptions } from './convert-cells-modes';
import { Divider } from './convert-cells-nodes';
import type { Pattern } from './convert-cells-patterns';
import { NewNodes, shareNewNodes } from './convert-cells-sets';
import { derivedName, siblingName, stemOf, unreliableCells } from './derived-names';
import { keepOnly } from './keep';
import { handDown, numberChildren, refuseLargeResult, type Lineage } from './lineage';
import { countOf, highestId, idsOf, listIds, refuseHighId } from './members';
import { joinRows, maskOf, rowsWhere, takeRows } from './rows';

export type { ConversionOptions } from './convert-cells-modes';

/** Springs and periodic conditions join nodes; they do not fill the space between them. */
const isLink = ({ name, cell }: EntityBlock) =>
  name.includes('Periodic') || (cell.dimension === 1 && MAY_BE_FLAT.test(name));

const rowCount = ({ cell, connectivity }: CellRows) => connectivity.length / cell.nodeCount;

class Conversion {
  readonly notes = new Set<string>();
  readonly divider: Divider;
  private readonly patterns = new Map<CellType, Pattern | undefined>();
  private readonly choosePattern;

  constructor(
    private readonly mesh: Mesh,
    private readonly options: ConversionOptions,
  ) {
    this.choosePattern = patternsFor(mesh, options);
    this.divider = new Divider(mesh.nodes.ids.length);
  }

  patternOf(block: CellRows | EntityBlock): Pattern | undefined {
    if ('name' in block && isLink(block)) return undefined;
    const { cell } = block;
    if (!this.patterns.has(cell)) this.patterns.set(cell, this.choosePattern(cell));
    return this.patterns.get(cell);
  }

  divide(block: CellRows) {
    const pattern = this.patternOf(block);
    if (pattern) return this.divider.divide(block, pattern);
    const { cell, connectivity } = block;
    return [{ cell, connectivity, parents: sequence(rowCount(block)) }];
  }

  countConverted(kind: EntityKind): number {
    const converted = this.mesh[kind].filter((block) => this.patternOf(block));
    return converted.reduce((sum, block) => sum + rowCount(block), 0);
  }

  entities(kind: EntityKind) {
    const divided = this.mesh[kind].map((block) =>
      this.divide(block).map((children) => ({ block, ...children })),
    );
    this.checkChosenName(kind, divided.flat());
    const made = divided.map((children) =>
      children.map(({ block, cell, connectivity, parents: rows }) => {
        const name = this.nameOf(kind, block, cell);
        const propertyIds = takeRows(block.propertyIds, rows);
        return { block: { name, cell, propertyIds, connectivity }, rows };
      }),
    );
    return numberChildren(this.mesh, kind, made);
  }

  private chosenName(kind: EntityKind) {
    const { element_name, condition_name } = this.options;
    return { elements: element_name, conditions: condition_name, geometries: undefined }[kind];
  }

  private checkChosenName(kind: EntityKind, divided: { block: EntityBlock; cell: CellType }[]) {
    const chosen = this.chosenName(kind);
    if (!chosen || kind === 'geometries') return;
    const cells = divided.filter(({ block }) => this.patternOf(block)).map(({ cell }) => cell);
    const named = cells.find((cell) => cell === shapeOfName(kind, chosen)) ?? cells.at(0);
    if (named) checkNameFits(kind, chosen, named);
    else this.notes.add(`No ${kind} were converted, so none became ${chosen}.`);
  }

  private nameOf(kind: EntityKind, block: EntityBlock, cell: CellType): string {
    const chosen = this.patternOf(block) && this.chosenName(kind);
    if (chosen) {
      if ((shapeOfName(kind, chosen) ?? cell) === cell) return chosen;
      const sibling = siblingName(kind, stemOf(chosen), cell, spaceDimension(chosen) ?? 3);
      if (sibling) return sibling;
    }
    if (cell === block.cell) return block.name;
    const argument = kind === 'elements' ? 'element_name' : 'condition_name';
    return derivedName({ kind, name: block.name, cell, argument }, this.notes);
  }
}

/** Drops the nodes that were between corners. */
function withoutMiddleNodes(old: Mesh, mesh: Mesh, notes: Set<string>): Mesh {
  const nodeCount = mesh.nodes.ids.length;
  const nodesOf = (blocks: EntityBlock[]) =>
    maskOf(nodeCount, concatenate(blocks.map(({ connectivity }) => connectivity)));
  const cellsOf = (of: Mesh) => ENTITY_KINDS.flatMap((kind) => of[kind]);
  const isAttachment = (block: EntityBlock) => block.cell.dimension === 0 || isLink(block);
  const wasUsed = nodesOf(cellsOf(old).filter(({ cell }) => orderOf(cell) > 1));
  const isUsed = nodesOf(cellsOf(mesh).filter((block) => !isAttachment(block)));
  const isDropped = (node: number) => wasUsed[node] === 1 && !isUsed[node];
  for (const { name, connectivity } of cellsOf(mesh).filter(isAttachment)) {
    const ids = gather(mesh.nodes.ids, connectivity.filter(isDropped));
    if (ids.length === 0) continue;
    throw new WorkbenchError(
      'InvalidArguments',
      `${name} stands on the middle node ${listIds(ids)}.`,
      {
        hint: 'Linear cells have no such node. Move it to a corner, or delete it, first.',
      },
    );
  }
  for (const { variable, indices } of mesh.nodalData) {
    if (indices.some(isDropped)) notes.add(`The values of ${variable} on middle nodes are gone.`);
  }
  const kept = keepOnly(mesh, { nodes: rowsWhere(nodeCount, (node) => !isDropped(node)) });
  const lost = countOf(mesh, 'constraints') - countOf(kept, 'constraints');
  if (lost > 0) notes.add(`${lost} constraints on middle nodes went with them.`);
  return kept;
}

/** A badly warped cell can be valid although a simplex on its corners is not. */
function refuseSpoiledCells(old: Mesh, mesh: Mesh, parents: Uint32Array): void {
  const invalid = invalidCells(cellQuality(mesh));
  if (invalid.length === 0) return;
  const { scaledJacobian } = cellQuality(old);
  const spoiled = new Set(invalid.map((i) => parents[i]).filter((i) => scaledJacobian[i] > 0));
  if (spoiled.size === 0) return;
  const ids = listIds(gather(idsOf(old, 'elements'), Uint32Array.from(spoiled)));
  throw new WorkbenchError('InvalidMesh', `Element ${ids} would split into inverted cells.`, {
    hint: 'Such a cell is too warped. Use refine_uniform first, which halves the warp.',
  });
}

function noteUntiedNodes(mesh: Mesh, notes: Set<string>): void {
  const isPeriodic = mesh.conditions.some(({ name }) => name.includes('Periodic'));
  if (mesh.constraints.length > 0 || isPeriodic) {
    notes.add('Constraints and periodic conditions tie the old nodes only. The new ones are free.');
  }
  if (mesh.communicators.length > 0) notes.add('The new nodes are in no list of CommunicatorData.');
  if (mesh.elements.some(({ name }) => /Truss|Cable/.test(name))) {
    notes.add(
      'Nothing holds the new nodes of a truss or cable sideways, so it may be a mechanism.',
    );
  }
}

/**
 * Changes the type of cells, or divides them. New nodes follow the old ones, whose indices stay,
 * except that `quadratic_to_linear` drops some. The result counts the old cells that were converted.
 */
export function convertCells(old: Mesh, options: ConversionOptions) {
  const { mode } = options;
  const conversion = new Conversion(old, options);
  const { divider, notes } = conversion;
  const blocks = ENTITY_KINDS.flatMap((kind) => old[kind]);
  if (!blocks.some((block) => block.ids.length > 0 && conversion.patternOf(block))) {
    throw new WorkbenchError('InvalidArguments', `The mesh has no cell that ${mode} converts.`, {
      hint: 'mdpa_inspect lists its types.',
    });
  }
  const sizeOf = (block: EntityBlock) =>
    rowCount(block) * (conversion.patternOf(block)?.cellNodes ?? block.cell.nodeCount);
  refuseLargeResult(
    blocks.reduce((sum, block) => sum + sizeOf(block), 0),
    'Start from a coarser mesh.',
  );
  if (mode !== 'quadratic_to_linear') for (const block of blocks) divider.adopt(block);

  const lineage: Lineage = {};
  const entities: Partial<Mesh> = {};
  for (const kind of ['elements', 'geometries', 'conditions'] as const) {
    ({ blocks: entities[kind], parents: lineage[kind] } = conversion.entities(kind));
  }
  let mesh: Mesh = { ...handDown(old, lineage), ...entities };
  if (old.cad) {
    const cells = old.cad.cells.flatMap(({ tag, ...block }) =>
      conversion.divide(block).map(({ cell, connectivity }) => ({ tag, cell, connectivity })),
    );
    mesh.cad = { ...old.cad, cells };
  }

  const { ids, coordinates } = old.nodes;
  const body = old.elements.length > 0 ? mesh.elements : mesh.geometries;
  const added = new NewNodes(ids.length, divider.stencils(), () =>
    concatenate(freeSides({ ...mesh, elements: body }).map(({ connectivity }) => connectivity)),
  );
  const highest = highestId(old, 'nodes');
  refuseHighId('nodes', highest + added.count);
  mesh.nodes = {
    ids: joinRows(ids, sequence(added.count, highest + 1)),
    coordinates: added.coordinates(coordinates),
  };
  const isSplit = mode === 'quad_to_tri' || mode === 'hex_to_tet';
  if (isSplit && lineage.elements) refuseSpoiledCells(old, mesh, lineage.elements);
  if (added.count > 0) noteUntiedNodes(old, notes);
  mesh = shareNewNodes(mesh, added, notes);
  if (mode === 'quadratic_to_linear') mesh = withoutMiddleNodes(old, mesh, notes);
  const result = {
    elements: conversion.countConverted('elements'),
    conditions: conversion.countConverted('conditions'),
  };
  return { mesh, result, notes: [...notes, ...unreliableCells(mesh)] };
}
