import type { Surface, SurfaceField } from '../client/types';

type Curved = NonNullable<Surface['curved']>;

function fillAddedPoints(values: Float32Array | Float64Array, width: number, curved: Curved) {
  const { starts, nodes, weights } = curved;
  const added = starts.length - 1;
  const first = values.length - added * width;
  for (let point = 0; point < added; point++) {
    for (let k = 0; k < width; k++) {
      let sum = 0;
      for (let i = starts[point]; i < starts[point + 1]; i++) {
        sum += weights[i] * values[nodes[i] * width + k];
      }
      values[first + point * width + k] = sum;
    }
  }
}

/** The nodes' places, followed by those of the points between them. */
export function curvedPositions(positions: Float32Array, curved: Curved): Float32Array {
  const all = new Float32Array(positions.length + 3 * (curved.starts.length - 1));
  all.set(positions);
  fillAddedPoints(all, 3, curved);
  return all;
}

export function curvedField(field: SurfaceField, curved: Curved): SurfaceField {
  if (field.association === 'cell') return field;
  const { components } = field;
  const values = new Float64Array(field.values.length + components * (curved.starts.length - 1));
  values.set(field.values);
  fillAddedPoints(values, components, curved);
  return { ...field, values };
}
