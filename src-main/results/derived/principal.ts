/** Largest first, of a symmetric tensor given as XX, YY, ZZ, XY, YZ, XZ. */
export function principalValues(tensor: ArrayLike<number>, into: Float64Array): void {
  const [xy, yz, xz] = [tensor[3], tensor[4], tensor[5]];
  if (yz === 0 && xz === 0) {
    // Mohr's circle keeps all digits where two of the values are equal.
    const centre = (tensor[0] + tensor[1]) / 2;
    const radius = Math.hypot((tensor[0] - tensor[1]) / 2, xy);
    into[0] = Math.max(centre + radius, tensor[2]);
    into[1] = Math.min(centre + radius, Math.max(centre - radius, tensor[2]));
    into[2] = Math.min(centre - radius, tensor[2]);
    return;
  }
  const mean = (tensor[0] + tensor[1] + tensor[2]) / 3;
  const [xx, yy, zz] = [tensor[0] - mean, tensor[1] - mean, tensor[2] - mean];
  const size = Math.sqrt((xx * xx + yy * yy + zz * zz) / 6 + (xy * xy + yz * yz + xz * xz) / 3);
  const determinant = xx * yy * zz + 2 * xy * yz * xz - xx * yz * yz - yy * xz * xz - zz * xy * xy;
  const cosine = size ** 3 === 0 ? 1 : determinant / (2 * size ** 3);
  const angle = Math.acos(Math.max(-1, Math.min(1, cosine))) / 3;
  into[0] = mean + 2 * size * Math.cos(angle);
  into[1] = mean + 2 * size * Math.cos(angle - (2 * Math.PI) / 3);
  into[2] = mean + 2 * size * Math.cos(angle + (2 * Math.PI) / 3);
}

/** Where a stress vector's components stand in the tensor, by their number. */
const PLACES: Partial<Record<number, number[]>> = { 3: [0, 1, 3], 4: [0, 1, 2, 3] };

/** One principal stress of each vector. `across` has the ZZ that plane vectors lack, or NaN. */
export function principalStresses(
  stresses: { values: Float64Array; components: number },
  rank: number,
  across?: Float64Array,
): Float64Array {
  const { values, components } = stresses;
  const places = PLACES[components] ?? [0, 1, 2, 3, 4, 5];
  const found = new Float64Array(values.length / components);
  const [tensor, principal] = [new Float64Array(6), new Float64Array(3)];
  for (let i = 0; i < found.length; i++) {
    tensor[2] = across?.[i] || 0;
    for (let k = 0; k < components; k++) tensor[places[k]] = values[i * components + k];
    principalValues(tensor, principal);
    found[i] = principal[rank];
  }
  return found;
}
