import { maskOf } from '../../mesh/edit/rows';
import type { Mesh } from '../../mesh/model';
import { AXES } from './assignments';
import { bodiesOf, describeElements } from './bodies';
import { constraintRow, motionConstraints } from './constraint-terms';
import { hasRotations, isAxisymmetric, isSlack, kindOf } from './element-kinds';
import { swingingElements } from './hinges';
import { byBlock, members, nodeMaskOf } from './mesh-questions';
import { fixedBits, type Hold } from './model';
import { groupBy } from './pieces';
import { absentModes, Frame, MODES, nameModes, rotationRow, spanningNodes } from './rigid-motion';
import { RowSpace } from './row-space';

const MAX_REPORTED = 5;
const MAX_BODIES = 2000;

export interface MotionQuestion {
  root: string;
  dimension: number;
  holds: Hold[];
  ties: string[][];
}

export interface FreeMotion extends ReturnType<typeof describeElements> {
  /** `rigid` moves a whole body, `hinge` a piece of it, and `across` a flat truss or membrane. */
  kind: 'rigid' | 'hinge' | 'across';
  translations: string[];
  rotations: string[];
  /** Of `across`. */
  axes: number[];
  isUnsupported: boolean;
  /** A tie or tension may hold the rotations. */
  mayBeHeld: boolean;
}

/** The motions without strain that the supports leave to each body. */
export function freeMotions(mesh: Mesh, { root, dimension, holds, ties }: MotionQuestion) {
  const xyz = mesh.nodes.coordinates;
  const bodies = bodiesOf(mesh, ties);
  const bitsOf = (name: string) =>
    fixedBits(
      mesh,
      holds.filter(({ variable }) => variable === name),
    );
  const [moved, turned] = [bitsOf('DISPLACEMENT'), bitsOf('ROTATION')];
  const canTurn = nodeMaskOf(mesh, mesh.elements.filter(hasRotations));
  const isExamined = (body: number) => (body < MAX_BODIES ? body : -1);
  const nodesOf = groupBy(members(mesh, '', 'nodes'), (node) => isExamined(bodies.ofNode[node]));
  const elementsOf = groupBy(members(mesh, '', 'elements'), (one) =>
    isExamined(bodies.ofElement[one]),
  );
  const blocksOf = (elements: Uint32Array) =>
    byBlock(mesh.elements, elements).map(({ block }) => block);
  const found: FreeMotion[] = [];

  for (const [body, elements] of elementsOf) {
    const nodes = nodesOf.get(body);
    const blocks = blocksOf(elements);
    const isKnown = blocks.every((block) => !['other', 'plain'].includes(kindOf(block)));
    if (!nodes || !isKnown) continue;
    if (found.length >= MAX_REPORTED) break;

    const frame = new Frame(xyz, spanningNodes(xyz, nodes));
    const plane = blocks.some(isAxisymmetric) ? 'axisymmetric' : 'plane';
    const absent = absentModes(dimension === 3 ? 'solid' : plane);
    // Kratos holds an unknown that has no stiffness at all at zero.
    const isFlat = (axis: number) => axis < dimension && frame.isFlatAlong(axis);
    const flat = blocks.every(isSlack) ? AXES.filter(isFlat) : [];
    const rowsFor = (own: Uint32Array, ownElements: Uint32Array) => {
      const turns = blocksOf(ownElements).some(hasRotations);
      const ofSupports = AXES.flatMap((axis) => {
        const held = own.filter((node) => flat.includes(axis) || moved[node] & (1 << axis));
        const isClamped = turns && own.some((node) => canTurn[node] && turned[node] & (1 << axis));
        const rows = spanningNodes(xyz, held).map((node) => frame.displacement(node, axis));
        return isClamped ? [...rows, rotationRow(axis)] : rows;
      });
      const idle = turns
        ? []
        : frame.idleModes(own === nodes ? frame.span : spanningNodes(xyz, own));
      return [...absent, ...ofSupports, ...idle];
    };
    const report = (kind: FreeMotion['kind'], which: Uint32Array, details: Partial<FreeMotion>) => {
      const isMeant = maskOf(bodies.ofElement.length, which);
      found.push({
        ...describeElements(mesh, root, (element) => isMeant[element] === 1),
        kind,
        translations: [],
        rotations: [],
        axes: [],
        isUnsupported: !nodes.some((node) => moved[node]),
        mayBeHeld: bodies.isTied[body] === 1 || blocks.some(isSlack),
        ...details,
      });
    };

    const constraints = () => motionConstraints(mesh, (node) => bodies.ofNode[node] === body);
    const held = new RowSpace(MODES, rowsFor(nodes, elements));
    for (const terms of constraints()) held.add(constraintRow(terms, frame));
    const modes = held.nullSpace();
    if (modes.length > 0) {
      report('rigid', elements, nameModes(modes));
      continue;
    }
    if (bodies.isTied[body]) continue;
    const axes = flat.filter((axis) => nodes.some((node) => !(moved[node] & (1 << axis))));
    if (axes.length > 0) report('across', elements, { axes });
    const swinging = swingingElements(mesh, dimension, elements, { frame, rowsFor, constraints });
    if (swinging.length > 0) report('hinge', swinging, {});
  }
  return found;
}
