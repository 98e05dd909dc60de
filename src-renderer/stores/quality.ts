import { create } from 'zustand';
import { call, describeError } from '../client/call';
import { coalesce } from '../client/scheduling';
import type { ErrorDescription, MeshSurface, Output } from '../client/types';
import { useCase } from './case';
import { showPanel, useLayout } from './layout';
import { useView, type Range } from './view';

export type CellQuality = Output<'mesh_cell_quality'>;
export type Metric = CellQuality['metric'];

export const METRIC_LABELS: Record<Metric, string> = {
  scaled_jacobian: 'Scaled Jacobian',
  aspect_ratio: 'Aspect ratio',
  min_angle: 'Smallest angle',
  size: 'Element size',
};

const LISTED_WORST = 20;

/** `whole` ties the values to one reading of the file. */
export interface Rating {
  path: string;
  whole: MeshSurface;
  quality: CellQuality;
}

interface QualityState {
  metric: Metric;
  isColored: boolean;
  ratings: Rating[];
  error: ErrorDescription | null;
}

export const useQuality = create<QualityState>(() => ({
  metric: 'scaled_jacobian',
  isColored: false,
  ratings: [],
  error: null,
}));

/** From the best value to the worst, in the precision that the values have. */
export function colorRangeOf(ratings: Rating[]): Range | null {
  const ends = ratings.flatMap(({ quality }) => [quality.min ?? [], quality.max ?? []].flat());
  if (ends.length === 0) return null;
  const [min, max] = [Math.fround(Math.min(...ends)), Math.fround(Math.max(...ends))];
  return ratings[0].quality.higher_is_better ? [max, min] : [min, max];
}

export function toggleQualityColors() {
  useQuality.setState(({ isColored }) => ({ isColored: !isColored }));
  if (!useQuality.getState().isColored) return;
  useView.setState({ mode: 'model' });
  showPanel('quality');
}

async function rate(path: string, whole: MeshSurface): Promise<Rating> {
  const { metric, ratings } = useQuality.getState();
  const known = ratings.find((each) => each.whole === whole && each.quality.metric === metric);
  if (known) return known;
  return {
    path,
    whole,
    quality: await call('mesh_cell_quality', { path, metric, worst: LISTED_WORST }),
  };
}

/** Rates the meshes as they now are. */
export async function rateMeshes() {
  const { meshes } = useCase.getState();
  const rated = meshes.flatMap(({ path, surface }) => (surface ? rate(path, surface) : []));
  const update = await Promise.all(rated).then(
    (ratings) => ({ ratings, error: null }),
    (error) => ({ ratings: [], error: describeError(error) }),
  );
  if (useCase.getState().meshes === meshes) useQuality.setState(update);
}

const refreshRatings = coalesce(async () => {
  const { panel, showsPanel } = useLayout.getState();
  if (useQuality.getState().isColored || (showsPanel && panel === 'quality')) await rateMeshes();
});

export function startRatingQuality() {
  useCase.subscribe((now, before) => {
    if (now.meshes === before.meshes) return;
    const isSameCase = now.description?.case_dir === before.description?.case_dir;
    useQuality.setState(({ ratings, isColored }) => ({
      ratings: ratings.filter(({ whole }) => now.meshes.some(({ surface }) => surface === whole)),
      isColored: isColored && isSameCase,
    }));
    refreshRatings();
  });
  useLayout.subscribe(refreshRatings);
  useQuality.subscribe((now, before) => {
    if (now.metric !== before.metric || now.isColored !== before.isColored) refreshRatings();
  });
}
