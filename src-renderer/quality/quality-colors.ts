import type { ModelPiece } from '../stores/content';
import { colorRangeOf, useQuality } from '../stores/quality';

/** Each drawn cell's place on the colour scale; null unless the model is coloured by quality. */
export function qualityPlaces({ surface, whole }: ModelPiece): Float32Array | null {
  const { isColored, ratings } = useQuality.getState();
  const values = ratings.find((rating) => rating.whole === whole)?.quality.values;
  const range = colorRangeOf(ratings);
  if (!isColored || !values || !range) return null;
  const [best, worst] = range;
  return Float32Array.from(surface.cell_indices, (element) => {
    if (!Number.isFinite(values[element])) return NaN;
    return best === worst ? 0.5 : (values[element] - best) / (worst - best);
  });
}
