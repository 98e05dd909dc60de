import type { Variable } from '../client/types';
import { useView } from '../stores/view';
import type { DisplayUnit } from '../viewer/display-units';
import { chooseComponent, MAGNITUDE } from '../viewer/fields';
import { useFieldUnit } from '../viewer/use-appearance';
import type { Subject } from './subject';

/** The field and component that colour the viewport, which every analysis is of. */
export interface ShownField {
  variable: Variable;
  /** With the component, as in DISPLACEMENT_Y. */
  name: string;
  isMagnitude: boolean;
  unit: DisplayUnit;
}

export interface FieldTabProps {
  subject: Subject;
  field: ShownField;
}

export function useShownField({ content }: Subject): ShownField | null {
  const wanted = useView((view) => view.component);
  const unit = useFieldUnit(content);
  const { variable } = content;
  if (!variable) return null;
  const component = chooseComponent(variable, wanted);
  const isMagnitude = component === MAGNITUDE;
  const suffix =
    variable.components === 1 || isMagnitude
      ? ''
      : `_${variable.component_names[component] ?? component}`;
  return { variable, name: variable.name + suffix, isMagnitude, unit };
}

export function titleOf({ name, isMagnitude }: ShownField): string {
  return isMagnitude ? `${name} magnitude` : name;
}

/** In the display unit; a vector's magnitude. NaN where the service sent null. */
export function scalarOf(value: number | null | (number | null)[], unit: DisplayUnit): number {
  if (!Array.isArray(value)) return unit.convert(value ?? NaN);
  return unit.convert(Math.hypot(...value.map((component) => component ?? NaN)));
}

/** A difference of temperatures takes no offset. */
export function differenceIn(unit: DisplayUnit, difference: number): number {
  return unit.convert(0) === 0 ? unit.convert(difference) : difference;
}
