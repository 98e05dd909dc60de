import { Bot, Radio, User } from 'lucide-react';
import type { SessionStatus } from '../../client/types';
import { createReport } from '../../report/report-actions';
import { withStaleness } from '../../stores/job-facts';
import { showSession } from '../../stores/results';
import { isSound, sessionVerdict } from '../../stores/session-facts';
import { formatMoment } from '../format';
import { toProperties, type TreeNode } from './tree-node';

function sessionNode(session: SessionStatus): TreeNode {
  const status = withStaleness(sessionVerdict(session), session.stale);
  return {
    id: `session:${session.session_id}`,
    label: formatMoment(session.created_at),
    detail: status.label,
    icon: session.actor.kind === 'agent' ? Bot : User,
    status,
    onSelect: () => showSession(session.session_id),
    onReport: isSound(session)
      ? () => void createReport({ session_id: session.session_id })
      : undefined,
    properties: toProperties({
      State: status.label,
      'Changed since': session.changed_inputs?.join(', ') || null,
      'Started by': session.actor.name,
      Reason: session.death_reason,
      Parameters: session.parameters_file,
      Session: session.session_id,
      Folder: session.case_dir,
    }),
  };
}

export function sessionGroup(sessions: SessionStatus[]): TreeNode {
  return { id: 'sessions', label: 'Sessions', icon: Radio, children: sessions.map(sessionNode) };
}
