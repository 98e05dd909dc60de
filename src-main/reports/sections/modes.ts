import { facts, remark, table, together, withUnit } from '../markup';
import type { Subject } from '../subject';
import { forEachPlace, noteWarnings, unitsOf } from './places';

const NO_MODES = 'This is no vibration or buckling analysis, so it has no modes.';

export function modesSection(subject: Subject) {
  if (!subject.run.places.some(({ hasModes }) => hasModes)) return remark(NO_MODES);
  return forEachPlace(subject, 'Modes', async ({ source, hasModes }) => {
    if (!hasModes) return remark(NO_MODES);
    const found = await subject.call('results_modes', source);
    noteWarnings(subject, found);
    const rows = found.modes.map((mode) => [
      mode.mode,
      mode.frequency_hz,
      mode.buckling_factor,
      mode.rigid_body ? `${mode.dominant_direction}, rigid body` : mode.dominant_direction,
      ...(mode.effective_mass_fraction ?? []).map((share) => Number((100 * share).toFixed(2))),
    ]);
    const masses = ['X', 'Y', 'Z'].map((axis) => `Effective mass ${axis} [%]`);
    const unitOf = await unitsOf(subject);
    return together(
      table(['Mode', 'Frequency [Hz]', 'Buckling factor', 'Direction', ...masses], rows),
      facts({ [withUnit('Mass of the model', unitOf('mass'))]: found.model_mass }),
    );
  });
}
