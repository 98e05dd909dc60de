import { useCase } from '../stores/case';
import { useComparison } from '../stores/comparison';
import type { ResultContent } from '../stores/content';
import { useSetup } from '../stores/setup';
import { useSweeps } from '../stores/sweeps';
import { useView } from '../stores/view';
import { appearanceOf, type Appearance } from './appearance';
import { displayUnitOf, NO_UNIT, type DisplayUnit } from './display-units';

/** Follows everything that `appearanceOf` reads. */
export function useAppearance(content: ResultContent): Appearance {
  useComparison((state) => state.content);
  useSweeps();
  return appearanceOf(content, useView());
}

export function useDisplayUnit(variable: string): DisplayUnit {
  const description = useCase((state) => state.description);
  const temperatureScale = useSetup((state) => state.temperature);
  const chosen = useView((view) => view.displayUnits);
  return displayUnitOf(variable, { description, temperatureScale }, chosen);
}

/** Of the field on show. A mode shape has no size, and so no unit. */
export function useFieldUnit(content: ResultContent | null): DisplayUnit {
  const unit = useDisplayUnit(content?.variable?.name ?? '');
  return content?.frame.mode === undefined ? unit : NO_UNIT;
}
