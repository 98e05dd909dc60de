import { expect, test } from 'vitest';
import { cellsOfBlocks } from '../mesh/cells';
import { structuredMesh } from '../mesh/generate/structured';
import { frameFields } from './frames';

test('an extreme inside a solid is found where it is, whatever NaN there is', () => {
  const { nodes, elements } = structuredMesh({
    kind: 'box',
    size: [2, 2, 2],
    divisions: [2, 2, 2],
  });
  const hill = Float64Array.from(nodes.ids, (_, node) => {
    const [x, y, z] = nodes.coordinates.subarray(3 * node);
    return node === 0 ? NaN : 9 - Math.hypot(x - 1, y - 1, z - 1);
  });
  const fields = [
    { name: 'A', association: 'point', components: 1, values: hill },
    {
      name: 'B',
      association: 'cell',
      components: 1,
      values: Float64Array.of(1, 2, 3, 4, 5, 6, 7, 8),
    },
    {
      name: 'DISPLACEMENT',
      association: 'point',
      components: 3,
      values: nodes.coordinates.map((x) => x / 4),
    },
  ];
  const grid = { nodes, cells: cellsOfBlocks(elements), cellKind: 'element', fields };
  const [byNode, byCell, moved] = frameFields(grid, ['A', 'B', 'DISPLACEMENT']).fields;
  expect(byNode.values).not.toContain(9);
  expect(byNode.component_places[0].max).toEqual({
    id: 14,
    point: [1, 1, 1],
    displacement: [0.25, 0.25, 0.25],
  });
  expect(byCell.component_places[0].max.point).toEqual([1.5, 1.5, 1.5]);
  expect(moved.magnitude_places.max.point).toEqual([2, 2, 2]);
});
