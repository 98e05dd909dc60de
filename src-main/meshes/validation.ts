import { describeCell } from '../mesh/cell-types';
import { cellsOfBlocks } from '../mesh/cells';
import { concatenate } from '../mesh/columns';
import { isGeometryName } from '../mesh/entity-names';
import type { MdpaFile } from '../mesh/formats/mdpa/read';
import {
  isTextVariable,
  MEMBER_KINDS,
  SINGULAR,
  type EntityBlock,
  type Entry,
  type Mesh,
} from '../mesh/model';
import { boundsOf, distanceBetween } from '../mesh/query/bounds';
import { cellFaults, type CellFault } from '../mesh/query/cell-faults';
import { tripleProduct } from '../mesh/query/measure';
import { conditionsWithoutParent } from '../mesh/query/orphans';
import { membersOf, partsByPath } from '../mesh/query/parts';
import { foldedRows } from '../mesh/query/quality';
import type { MeshProblem } from './problem-schema';

export const MAX_LISTED_IDS = 20;
const BOOLEAN = /^(?:[tT]rue|[fF]alse)$/;

/** A problem before it is tied to a file. `ids` are all that have it; `text` is about the first. */
interface Finding extends Pick<MeshProblem, 'severity' | 'code' | 'hint'> {
  text: string;
  line?: number;
  ids?: number[];
}

/** A mesh that has not been read from a file has no lines. */
type CheckedMesh = Pick<MdpaFile, 'mesh'> & Partial<MdpaFile>;

function* geometryNames({ mesh, lines }: CheckedMesh): Generator<Finding> {
  for (const kind of ['elements', 'conditions'] as const) {
    for (const block of mesh[kind].filter(({ name }) => isGeometryName(name))) {
      const needed = kind === 'elements' ? 'an element type' : 'a condition type';
      yield {
        severity: 'error',
        code: 'geometry_name',
        line: lines?.headers.get(block),
        text: `${block.name} is a geometry, but these ${block.ids.length} ${block.cell.family}s need ${needed}`,
        hint: `Put a registered ${SINGULAR[kind]} name for a ${describeCell(block.cell)} in the header. Kratos cannot read the file as it is.`,
      };
    }
  }
}

function explainFault(fault: CellFault, block: EntityBlock, isWarped: boolean) {
  const { name, cell } = block;
  if (fault === 'not_planar') {
    const plane = isWarped ? 'a plane' : 'a plane of constant z';
    return {
      text: `is not plane: ${name} is a plane ${cell.family}, but its nodes are not in ${plane}`,
      hint: `Use a 3D type, such as ${name.replace('2D', '3D')}, or put the mesh in the x-y plane.`,
    };
  }
  if (fault === 'inverted_element') {
    return {
      text:
        cell.dimension === 2
          ? 'is inverted: its nodes run clockwise'
          : 'is inverted: its volume is negative',
      hint: 'Reverse the order of its nodes. Kratos stops on such an element, or gives a wrong answer.',
    };
  }
  return {
    text: `has no ${['', 'length', 'area', 'volume'][cell.dimension]}`,
    hint: 'Check its nodes for repeats, wrong order or equal coordinates.',
  };
}

function* elementShapes({ mesh, lines }: CheckedMesh): Generator<Finding> {
  const { coordinates } = mesh.nodes;
  const { min, max } = boundsOf(coordinates);
  let first = 0;
  for (const block of mesh.elements) {
    const faults = cellFaults(coordinates, block, distanceBetween(min, max));
    for (const [code, rows] of faults) {
      const [a, b, c, d] = block.connectivity.subarray(rows[0] * block.cell.nodeCount);
      const isWarped = block.cell.cornerCount === 4 && tripleProduct(coordinates, a, b, c, d) !== 0;
      const { text, hint } = explainFault(code, block, isWarped);
      const ids = rows.map((row) => block.ids[row]);
      const line = lines?.elements[first + rows[0]];
      yield { severity: 'error', code, line, text: `element ${ids[0]} ${text}`, hint, ids };
    }
    const faulty = new Set([...faults.values()].flat());
    const folded = foldedRows(coordinates, block).filter((row) => !faulty.has(row));
    if (folded.length > 0) {
      yield {
        severity: 'warning',
        code: 'folded_element',
        line: lines?.elements[first + folded[0]],
        text: `element ${block.ids[folded[0]]} folds over: its Jacobian is negative in part of it`,
        hint: 'A corner is dented or an edge too curved. Mesh finer there. Kratos may stop on it, or give wrong stresses.',
        ids: Array.from(folded, (row) => block.ids[row]),
      };
    }
    first += block.ids.length;
  }
}

/** The conditions that lie on no element. */
export function orphanRows(mesh: Mesh): number[] {
  const parents = [...mesh.elements, ...mesh.geometries];
  if (parents.length === 0 || mesh.conditions.length === 0) return [];
  const conditions = cellsOfBlocks(mesh.conditions);
  // A periodic condition joins far sides on purpose.
  const isPeriodic = concatenate(
    mesh.conditions.map(({ name, ids }) =>
      new Uint32Array(ids.length).fill(Number(name.includes('Periodic'))),
    ),
  );
  return conditionsWithoutParent(conditions, cellsOfBlocks(parents), mesh.nodes.ids.length).filter(
    (index) => !isPeriodic[index],
  );
}

function* orphanConditions({ mesh, lines }: CheckedMesh): Generator<Finding> {
  const orphans = orphanRows(mesh);
  if (orphans.length === 0) return;
  const conditions = cellsOfBlocks(mesh.conditions);
  const ids = orphans.map((index) => conditions.ids[index]);
  yield {
    severity: 'warning',
    code: 'condition_without_parent',
    line: lines?.conditions[orphans[0]],
    text: `condition ${ids[0]} lies on no element`,
    hint: "Give it the nodes of an element's face or edge. Kratos would apply its load as it stands, without a warning.",
    ids,
  };
}

function* unusedNodes({ mesh, lines }: CheckedMesh): Generator<Finding> {
  const { ids } = mesh.nodes;
  if (ids.length === 0) {
    yield {
      severity: 'error',
      code: 'no_nodes',
      text: 'the mesh has no nodes',
      hint: 'Export it again.',
    };
    return;
  }
  const used = new Uint8Array(ids.length);
  for (const blocks of [mesh.elements, mesh.conditions, mesh.geometries, mesh.constraints]) {
    for (const { connectivity } of blocks) {
      for (let i = 0; i < connectivity.length; i++) used[connectivity[i]] = 1;
    }
  }
  const first = used.indexOf(0);
  if (first < 0) return;
  yield {
    severity: 'warning',
    code: 'unused_node',
    line: lines?.nodes[first],
    text: `node ${ids[first]} is in no element`,
    hint: 'Remove it, unless it is meant to be there. A support or load on it does nothing.',
    ids: Array.from(ids).filter((_, index) => !used[index]),
  };
}

function* emptyParts({ mesh, lines }: CheckedMesh): Generator<Finding> {
  for (const [path, part] of partsByPath(mesh.parts)) {
    if (MEMBER_KINDS.some((kind) => membersOf(part, kind).length > 0)) continue;
    yield {
      severity: 'error',
      code: 'empty_part',
      line: lines?.headers.get(part),
      text: `sub model part ${path} is empty`,
      hint: 'List its members, or remove it. A support or load on it does nothing.',
    };
  }
}

function* wordsAsValues({ mesh }: CheckedMesh): Generator<Finding> {
  const owners: [string, Entry[]][] = [
    ['ModelPartData', mesh.data],
    ...mesh.properties.map(({ id, entries }): [string, Entry[]] => [`Properties ${id}`, entries]),
    ...partsByPath(mesh.parts).map(([path, { data }]): [string, Entry[]] => [`part ${path}`, data]),
  ];
  for (const [owner, entries] of owners) {
    for (const { variable, value } of entries) {
      if (typeof value !== 'string' || isTextVariable(variable) || BOOLEAN.test(value)) continue;
      yield {
        severity: 'warning',
        code: 'word_as_value',
        text: `${variable} in ${owner} is the word ${value}`,
        hint: 'If it takes a number, write one. Kratos would read the word as 0.',
      };
    }
  }
}

/** What is wrong with a mesh that could be read. */
export function findProblems(source: CheckedMesh, file: string): MeshProblem[] {
  const checks = [
    geometryNames,
    elementShapes,
    orphanConditions,
    unusedNodes,
    emptyParts,
    wordsAsValues,
  ];
  return checks
    .flatMap((check) => [...check(source)])
    .map(({ text, line, ids = [], ...finding }) => {
      const place = line === undefined ? file : `${file}, line ${line}`;
      const others = ids.length > 1 ? ` (and ${ids.length - 1} more like it)` : '';
      return {
        ...finding,
        message: `${place}: ${text}${others}.`,
        file,
        line: line ?? null,
        count: Math.max(1, ids.length),
        ids: ids.slice(0, MAX_LISTED_IDS),
      };
    });
}
