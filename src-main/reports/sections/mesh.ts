import { WorkbenchError } from '../../platform/errors';
import type { CaseAsRun } from '../case-as-run';
import { histogram } from '../charts';
import { facts, formatCount, remark, subheading, table, together, withUnit } from '../markup';
import { orReason, type Subject } from '../subject';

async function describeMesh(subject: Subject, { file, name, isLost }: CaseAsRun['meshes'][number]) {
  if (isLost) {
    const message = `${name} has changed since the run, and only an isolated run keeps its mesh.`;
    throw new WorkbenchError('NotFound', message, { hint: 'Run the case again.' });
  }
  const { units } = await subject.asRun();
  const summary = await subject.call('mdpa_inspect', { path: file });
  const quality = await subject.call('mdpa_quality', { path: file });
  if (!quality.ok) subject.warnings.add(`${name} has flat, inverted or folded cells.`);
  const box = summary.bounding_box;
  const rows = Object.entries(quality.elements).map(([type, rated]) => [
    type,
    formatCount(rated.count),
    rated.scaled_jacobian.min,
    rated.aspect_ratio.max,
    rated.angle_degrees?.min,
    rated.non_positive_or_invalid?.count,
  ]);
  const { edges, counts } = quality.histogram;
  return together(
    facts({
      Nodes: formatCount(summary.num_nodes),
      Elements: formatCount(summary.num_elements),
      Conditions: formatCount(summary.num_conditions),
      [withUnit('Size', units.unit('length'))]: box?.max.map((most, axis) => most - box.min[axis]),
      Parts: Object.keys(summary.sub_model_parts).join(', ') || null,
    }),
    table(
      [
        'Element',
        'Count',
        'Least scaled Jacobian',
        'Largest aspect ratio',
        'Least angle [°]',
        'Invalid',
      ],
      rows,
    ),
    edges.length > 0 &&
      histogram('Elements by quality', 'Scaled Jacobian (1 is ideal)', edges, counts),
  );
}

export async function meshSection(subject: Subject) {
  const { meshes } = await subject.asRun();
  if (meshes.length === 0) return remark('The case names no mesh file.');
  const parts = [];
  for (const mesh of meshes) {
    const described = await orReason(subject, 'Mesh', () => describeMesh(subject, mesh));
    parts.push(together(subheading(mesh.name), described));
  }
  return together(parts);
}
