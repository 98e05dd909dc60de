import { Eye, EyeOff } from 'lucide-react';
import { call } from '../client/call';
import type { AgentMode } from '../client/types';
import { ACTIONS, perform } from '../shell/actions';
import { Segments } from '../shell/controls/segments';
import { useLayout } from '../stores/layout';
import { useSharing } from '../stores/sharing';
import { attempt } from '../stores/toasts';
import { AGENT_MODE_LABELS } from './describe-call';

const MODES = Object.entries(AGENT_MODE_LABELS).map(([id, label]) => ({
  id: id as AgentMode,
  label,
}));

/** What agents may do to the view and to the work. */
export function AgentControls() {
  const mode = useSharing((state) => state.permissions?.mode);
  const follows = useLayout((state) => state.followsAgent);
  const Icon = follows ? Eye : EyeOff;
  return (
    <>
      <button
        aria-label="Follow the agent"
        aria-pressed={follows}
        title="Whether agents may move your view"
        onClick={() => perform(ACTIONS.toggleFollow)}
      >
        <Icon size={13} aria-hidden />
        {follows ? 'Following' : 'Not following'}
      </button>
      {mode && (
        <Segments
          label="What agents may do"
          value={mode}
          options={MODES}
          onChange={(chosen) => attempt(call('set_agent_mode', { mode: chosen }))}
        />
      )}
    </>
  );
}
