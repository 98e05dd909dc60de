import { objectsIn } from '../../platform/json';
import type { TemperatureScale, UnitSystem } from '../../platform/unit-systems';
import type { CaseSettings } from '../case-settings';
import type { JsonDocument } from '../json-document';
import { hasUnits, toCaseNumber, toCaseUnits, unitOf } from './convert';
import type { Dimension } from './dimensions';
import type { Value } from './formula-values';

const TEMPERATURE = /^((ambient|reference)_)?temperature$/i;

function holdsTemperatures({ value }: JsonDocument): boolean {
  return [...objectsIn(value)].some(([object]) =>
    [...Object.keys(object), object.variable_name, object.input_variable].some((name) =>
      TEMPERATURE.test(String(name)),
    ),
  );
}

/** Converts for one case. Its temperatures are in kelvin, unless it has some on an unknown scale. */
export class CaseUnits {
  readonly system: UnitSystem | null;
  readonly scale: TemperatureScale | null;
  private reliesOnScale = false;

  constructor(
    private readonly settings: CaseSettings,
    documents: JsonDocument[],
  ) {
    this.system = settings.units;
    this.scale = settings.temperature ?? (documents.some(holdsTemperatures) ? null : 'K');
  }

  value(given: Value, dimension: Dimension | undefined): Value {
    if (dimension === 'temperature' && hasUnits(given)) this.relyOnScale();
    return toCaseUnits(given, dimension, this.system, this.scale);
  }

  number(given: Value, dimension: Dimension | undefined): number {
    if (dimension === 'temperature' && hasUnits(given)) this.relyOnScale();
    return toCaseNumber(given, dimension, this.system, this.scale);
  }

  unit(dimension: Dimension | undefined): string {
    return unitOf(dimension, this.system, this.scale);
  }

  relyOnScale(): void {
    this.reliesOnScale = true;
  }

  /** With the scale, once something rests on it. */
  settingsToKeep(): CaseSettings {
    const isSettled = this.reliesOnScale && this.scale;
    return isSettled ? { ...this.settings, temperature: this.scale } : this.settings;
  }
}
