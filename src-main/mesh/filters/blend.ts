import { IndexColumn, NumberColumn } from '../columns';

/** New points, each a weighted sum of old ones. It carries any nodal field over to them. */
export interface Blend {
  /** Where each new point starts in `sources` and `weights`, and at last where they end. */
  starts: Uint32Array;
  sources: Uint32Array;
  weights: Float64Array;
}

export class BlendBuilder {
  private readonly starts: IndexColumn;
  private readonly sources: IndexColumn;
  private readonly weights: NumberColumn;

  constructor(points = 0, sources = points) {
    this.starts = new IndexColumn(points + 1);
    this.sources = new IndexColumn(sources);
    this.weights = new NumberColumn(sources);
    this.starts.push(0);
  }

  add(source: number, weight: number): void {
    this.sources.push(source);
    this.weights.push(weight);
  }

  /** Makes a point of what was added since the last, and gives its number. */
  endPoint(): number {
    this.starts.push(this.sources.length);
    return this.starts.length - 2;
  }

  copy(source: number): number {
    this.add(source, 1);
    return this.endPoint();
  }

  /** Rounding noise is left out, or a NaN at a node of no weight would spoil the point. */
  mix(sources: Uint32Array, start: number, weights: ArrayLike<number>): number {
    for (let i = 0; i < weights.length; i++) {
      if (Math.abs(weights[i]) > 1e-14) this.add(sources[start + i], weights[i]);
    }
    return this.endPoint();
  }

  finish(): Blend {
    return {
      starts: this.starts.toArray(),
      sources: this.sources.toArray(),
      weights: this.weights.toArray(),
    };
  }
}

export function copiesOf(sources: Uint32Array): Blend {
  const builder = new BlendBuilder();
  for (const source of sources) builder.copy(source);
  return builder.finish();
}

/** Sums differences from the first source, so that a uniform field stays exactly uniform. */
export function interpolate(blend: Blend, values: Float64Array, components: number): Float64Array {
  const { starts, sources, weights } = blend;
  const blended = new Float64Array((starts.length - 1) * components);
  for (let point = 0; point < starts.length - 1; point++) {
    for (let k = 0; k < components; k++) {
      const first = values[sources[starts[point]] * components + k];
      let change = 0;
      for (let i = starts[point] + 1; i < starts[point + 1]; i++) {
        change += weights[i] * (values[sources[i] * components + k] - first);
      }
      blended[point * components + k] = first + change;
    }
  }
  return blended;
}

function addComposed(first: Blend, second: Blend, builder: BlendBuilder): void {
  for (let point = 0; point < second.starts.length - 1; point++) {
    for (let i = second.starts[point]; i < second.starts[point + 1]; i++) {
      const middle = second.sources[i];
      for (let j = first.starts[middle]; j < first.starts[middle + 1]; j++) {
        builder.add(first.sources[j], second.weights[i] * first.weights[j]);
      }
    }
    builder.endPoint();
  }
}

/** One blend that does the work of `first` followed by `second`. */
export function compose(first: Blend, second: Blend): Blend {
  const builder = new BlendBuilder(second.starts.length, second.sources.length);
  addComposed(first, second, builder);
  return builder.finish();
}

/** For each new point, the old one with the greatest weight. */
export function heaviestSources({ starts, sources, weights }: Blend): Uint32Array {
  const heaviest = new Uint32Array(starts.length - 1);
  for (let point = 0; point < heaviest.length; point++) {
    let best = starts[point];
    for (let i = best + 1; i < starts[point + 1]; i++) if (weights[i] > weights[best]) best = i;
    heaviest[point] = sources[best];
  }
  return heaviest;
}
