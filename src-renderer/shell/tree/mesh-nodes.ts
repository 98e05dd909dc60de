import { Box, Boxes } from 'lucide-react';
import { baseName } from '../../client/paths';
import type { CaseDescription, Output } from '../../client/types';
import type { CaseMesh } from '../../stores/case';
import { partColors, partKey } from '../../viewer/part-colors';
import { unitOf } from '../../viewer/units';
import { formatCount, formatNumber, withUnit } from '../format';
import { toProperties, type TreeNode } from './tree-node';

type Summary = Output<'mdpa_inspect'>;

function partNodes(
  path: string,
  parts: Summary['sub_model_parts'],
  colors: Map<string, string>,
  prefix = '',
): TreeNode[] {
  return Object.entries(parts).map(([label, part]) => {
    const name = prefix + label;
    return {
      id: `part:${partKey(path, name)}`,
      label,
      swatch: colors.get(name),
      highlights: partKey(path, name),
      canHide: true,
      properties: toProperties({
        Nodes: part.nodes,
        Elements: part.elements,
        Conditions: part.conditions,
      }),
      children: partNodes(path, part.sub_model_parts, colors, `${name}.`),
    };
  });
}

function summaryProperties(summary: Summary, lengthUnit: string) {
  const box = summary.bounding_box;
  const extents = box?.max.map((max, axis) => formatNumber(max - box.min[axis], 6));
  return toProperties({
    Nodes: summary.num_nodes,
    Elements: summary.num_elements,
    Conditions: summary.num_conditions,
    Size: extents && withUnit(extents.join(' × '), lengthUnit),
    ...summary.elements_by_type,
    ...summary.conditions_by_type,
  });
}

export function meshGroup(description: CaseDescription, meshes: CaseMesh[]): TreeNode {
  const children = description.meshes.map(({ path, model_part, exists }, place): TreeNode => {
    const index = meshes.findIndex((mesh) => mesh.path === path && mesh.modelPart === model_part);
    const { summary, surface, error }: Partial<CaseMesh> = meshes[index] ?? {};
    const node = { id: `mesh:${place}`, label: baseName(path), icon: Box };
    const properties = toProperties({ File: path, 'Model part': model_part });
    if (!exists || error) {
      const label = error?.message ?? 'The file does not exist';
      return { ...node, properties, status: { tone: 'error', label } };
    }
    if (!summary || !surface) return { ...node, properties, detail: 'reading…' };
    return {
      ...node,
      detail: formatCount(summary.num_nodes, 'node'),
      highlights: partKey(path, ''),
      canHide: meshes.length > 1,
      properties: [...summaryProperties(summary, unitOf('LENGTH', description)), ...properties],
      children: partNodes(path, summary.sub_model_parts, partColors(surface.parts, index)),
    };
  });
  return { id: 'meshes', label: 'Mesh', icon: Boxes, children };
}

/** The key of a part that a case names with its root, such as `Structure.left`. */
export function findPartKey(meshes: CaseMesh[], fullName: string | null): string | undefined {
  if (!fullName) return undefined;
  const [root, ...rest] = fullName.split('.');
  const name = rest.join('.');
  const holders = meshes.filter(
    ({ surface }) => !name || surface?.parts.some((part) => part.name === name),
  );
  const mesh = holders.find(({ modelPart }) => modelPart === root) ?? holders.at(0);
  return mesh && partKey(mesh.path, name);
}
