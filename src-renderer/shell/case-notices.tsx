import { X } from 'lucide-react';
import { useState } from 'react';
import type { UnitSystem } from '../client/types';
import { useCase } from '../stores/case';
import { setUnits } from '../stores/case-actions';
import { attempt } from '../stores/toasts';
import { installKratos, useWorkbench } from '../stores/workbench';
import { UNIT_SYSTEM_LABELS } from '../viewer/units';
import { ACTIONS, perform } from './actions';
import { Button, IconButton } from './controls/button';
import { Notice } from './controls/feedback';
import { formatCount } from './format';

function UnitsQuestion() {
  const [isDismissed, setDismissed] = useState(false);
  if (isDismissed) return null;
  return (
    <Notice
      tone="neutral"
      title="Which units does this case use?"
      hint="It labels the numbers, and lets you type values such as 5 kN."
    >
      {Object.entries(UNIT_SYSTEM_LABELS).map(([units, label]) => (
        <Button key={units} onPress={() => attempt(setUnits(units as UnitSystem))}>
          {label}
        </Button>
      ))}
      <IconButton icon={X} label="Not now" onPress={() => setDismissed(true)} />
    </Notice>
  );
}

/** What the open case needs from the person. */
export function CaseNotices() {
  const description = useCase((state) => state.description);
  const error = useCase((state) => state.error);
  const isKratosReady = useWorkbench((state) => state.kratos?.state === 'ready');
  const missing = description?.missing_applications ?? [];
  const outdated = description?.problems.filter(
    ({ type, fixes }) => type === 'OutdatedSetting' && fixes,
  );
  return (
    <>
      {error && (
        <Notice tone="error" title={error.message} hint={error.hint}>
          <Button onPress={() => perform(ACTIONS.editParameters)}>Edit</Button>
        </Notice>
      )}
      {missing.length > 0 && isKratosReady && (
        <Notice tone="warning" title={`This case needs ${missing.join(', ')}.`}>
          <Button onPress={() => installKratos(missing)}>Install</Button>
        </Notice>
      )}
      {outdated && outdated.length > 0 && (
        <Notice
          tone="warning"
          title="This case was written for an older Kratos."
          hint={`${formatCount(outdated.length, 'setting')} can be mended.`}
        >
          <Button onPress={() => perform(ACTIONS.upgrade)}>Upgrade…</Button>
        </Notice>
      )}
      {description?.units === null && <UnitsQuestion />}
    </>
  );
}
