import { call } from '../client/call';
import type { CaseDescription, Input } from '../client/types';
import { optionsOf } from '../shell/controls/choice';
import { Notice } from '../shell/controls/feedback';
import { ChoiceField } from '../shell/controls/fields';
import { refreshDescription } from '../stores/case';
import { useSetup } from '../stores/setup';
import { attempt } from '../stores/toasts';
import { UNIT_SYSTEM_LABELS } from '../viewer/units';

const SCALES = { K: 'Kelvin', degC: 'Degrees Celsius' };

interface UnitsQuestionProps {
  description: CaseDescription;
  takesTemperature?: boolean;
}

/** Kratos' files name no units, and a quantity cannot be converted into unknown ones. */
export function UnitsQuestion({
  description: { case_dir, units },
  takesTemperature,
}: UnitsQuestionProps) {
  const hasScale = useSetup((state) => state.temperature !== null);
  if (units && (hasScale || !takesTemperature)) return null;
  const answer = (given: Input<'case_set_units'>) =>
    attempt(call('case_set_units', { case_dir, ...given }).then(refreshDescription));
  return (
    <>
      <Notice
        tone="warning"
        title={units ? "What are this case's temperatures in?" : "What are this case's numbers in?"}
        hint="Its files do not say. Your answer changes none of them."
      />
      {units ? (
        <ChoiceField
          label="Scale"
          placeholder="Choose…"
          options={optionsOf(SCALES)}
          value={null}
          onChange={(temperature) => answer({ units, temperature })}
        />
      ) : (
        <ChoiceField
          label="Units"
          placeholder="Choose…"
          options={optionsOf(UNIT_SYSTEM_LABELS)}
          value={null}
          onChange={(chosen) => answer({ units: chosen })}
        />
      )}
      <hr />
    </>
  );
}
