import type { Mesh } from '../../mesh/model';
import { pointAt } from '../../mesh/query/bounds';
import { partsByPath } from '../../mesh/query/parts';
import { Locator } from '../../mesh/remesh/locator';
import type { RemeshPlan } from '../../mesh/remesh/plan';
import { compareParts } from '../../mesh/remesh/preservation';
import { elementSizes, simplicesOf } from '../../mesh/remesh/simplices';
import { expressionAtNodes } from '../../mesh/remesh/sizes';
import type { Transfer } from '../../mesh/remesh/transfer';
import { summarizeMesh } from '../summary';
import type { RemeshOptions } from './remesh-schema';

const NOTABLE_CHANGE = 1e-6;

const percent = (share: number) => `${Number((100 * share).toPrecision(2))} %`;

function hasCoincidentNodes({ nodes }: Mesh): boolean {
  const points = Locator.ofPoints(nodes.coordinates);
  return nodes.ids.some((_, node) => points.find(pointAt(nodes.coordinates, node)) !== node);
}

/** What the new mesh does not have, or has only by a guess. */
function losses({ mesh, partSets }: RemeshPlan): string[] {
  const dropped = [
    ...mesh.elementalData.map(({ variable }) => `ElementalData ${variable}`),
    ...mesh.conditionalData.map(({ variable }) => `ConditionalData ${variable}`),
    ...mesh.legacyMeshes.map(({ id }) => `Mesh block ${id}`),
    ...mesh.communicators.map(() => 'CommunicatorData'),
  ];
  const isPatch = (count: number) => count > 1 && count < mesh.nodes.ids.length;
  const lists = partsByPath(mesh.parts).filter(
    ([, part]) => partSets.has(part) && isPatch(part.nodes.length),
  );
  const partialData = mesh.nodalData.filter(
    ({ indices, fixed }) => isPatch(indices.length) || isPatch(fixed.filter(Boolean).length),
  );
  const guessed = [
    ...lists.map(([path]) => path),
    ...partialData.map(({ variable }) => `NodalData ${variable}`),
  ];
  return [
    dropped.length > 0 && `The new mesh lacks ${dropped.join(', ')}. Set them again.`,
    mesh.cad &&
      'The new mesh has no link to the CAD file, and its nodes follow the old facets. Mesh the CAD file again to follow the true surface.',
    guessed.length > 0 &&
      `New nodes joined ${guessed.join(', ')} where they lie between listed nodes, since no entities give the extent. Check them.`,
    hasCoincidentNodes(mesh) &&
      'Some nodes share a place, so nodal data, node lists and point conditions there may have gone to the other side of the cut. Check them.',
  ].filter((note) => typeof note === 'string');
}

function transferErrors({ old }: RemeshPlan, transfer: Transfer, options: RemeshOptions) {
  const entries = (options.check_fields ?? []).map(({ variable, expression }) => {
    const carried = transfer.field(expressionAtNodes(old.coordinates, expression));
    const exact = expressionAtNodes(transfer.coordinates, expression);
    const errors = carried.map((value, node) => Math.abs(value - exact[node]));
    const highest = (values: Float64Array) => values.reduce((a, b) => Math.max(a, b));
    const report = {
      expression,
      max_abs_error: highest(errors),
      mean_abs_error: errors.reduce((a, b) => a + b) / errors.length,
      value_range: [carried.reduce((a, b) => Math.min(a, b)), highest(carried)],
    };
    return [variable, report] as const;
  });
  return Object.fromEntries(entries);
}

function movedPins({ mesh, pinned }: RemeshPlan, transfer: Transfer): string[] {
  const points = Locator.ofPoints(transfer.coordinates);
  const moved = pinned.toArray().find((node) => {
    points.find(pointAt(mesh.nodes.coordinates, node));
    return points.distance > 0;
  });
  if (moved === undefined) return [];
  return [`MMG moved or removed node ${mesh.nodes.ids[moved]}, which had to stay.`];
}

export function reportRemesh(
  plan: RemeshPlan,
  made: Mesh,
  transfer: Transfer,
  options: RemeshOptions,
) {
  const [before, after] = [plan.mesh, made].map((mesh) => ({
    ...summarizeMesh(mesh, false),
    element_size: elementSizes(simplicesOf(mesh)),
  }));
  const parts = compareParts(plan.mesh, made);
  const describe = ({ path, measure_change }: (typeof parts)[number]) =>
    `${path ? `Part ${path}` : 'The mesh'} changed in length, area or volume by ${percent(measure_change)}`;
  const lost = parts
    .filter(({ ok }) => !ok)
    .map((part) => `${describe(part)}, or moved. Freeze it, or lower feature_angle.`);
  const changed = parts.filter(({ ok, measure_change }) => ok && measure_change > NOTABLE_CHANGE);
  const listed = parts.filter(
    ({ path }) => options.preserve_sub_model_parts?.includes(path) ?? path,
  );
  return {
    before,
    after,
    change: {
      nodes: after.num_nodes - before.num_nodes,
      elements: after.num_elements - before.num_elements,
      conditions: after.num_conditions - before.num_conditions,
      element_count_ratio: after.num_elements / before.num_elements,
    },
    preserved: Object.fromEntries(listed.map(({ path, ...state }) => [path, state])),
    transfer: transferErrors(plan, transfer, options),
    issues: [...lost, ...movedPins(plan, transfer)],
    warnings: [...losses(plan), ...changed.map((part) => `${describe(part)}.`)],
  };
}
