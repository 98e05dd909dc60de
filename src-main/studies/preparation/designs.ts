import type { PlannedVariant } from '../study-files';
import { applyOverrides, findAxes, SETTINGS_NAME } from './axes';
import { combinations, type Sweep } from './combinations';
import type { FrozenBase } from './frozen-base';
import type { Changes } from './prepare-variant';

export interface VariantDesign extends Pick<PlannedVariant, 'overrides' | 'divisions' | 'mesh'> {
  /** A function, so that the texts of thousands of variants are never held at once. */
  changes(): Changes;
}

export interface Design {
  variants: VariantDesign[];
  warnings: string[];
}

export async function designSweep(sweep: Sweep, base: FrozenBase): Promise<Design> {
  const { axes, warnings } = await findAxes(sweep, base);
  const conditions = axes.filter(({ name }) => name === SETTINGS_NAME).map(({ at }) => +at[1]);
  const variants = combinations(sweep).map((overrides) => ({
    overrides,
    changes: () => ({
      texts: applyOverrides(axes, overrides),
      replacements: new Map<string, string>(),
      conditions,
    }),
  }));
  return { variants, warnings };
}
