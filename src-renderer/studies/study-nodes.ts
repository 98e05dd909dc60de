import { Bot, FlaskConical, User } from 'lucide-react';
import type { StudySummary } from '../client/types';
import { formatDuration, formatMoment } from '../shell/format';
import { toProperties, type TreeNode } from '../shell/tree/tree-node';
import { showPanel } from '../stores/layout';
import { showStudy } from './actions';
import { progressOf, studyVerdict } from './study-facts';

function studyNode(study: StudySummary): TreeNode {
  const { study_id, created_at, finished_at, actor } = study;
  const status = studyVerdict(study);
  return {
    id: `study:${study_id}`,
    label: study.title,
    detail: status.label,
    icon: actor.kind === 'agent' ? Bot : User,
    status,
    onSelect: () => showStudy(study_id),
    properties: toProperties({
      State: study.summary,
      Variants: progressOf(study).total,
      'Changed since': study.changed_inputs?.join(', ') || null,
      Started: formatMoment(created_at),
      'Started by': actor.name,
      Duration: finished_at && formatDuration(finished_at - created_at),
      Study: study_id,
      Folder: study.study_dir,
    }),
  };
}

export function studyGroup(studies: StudySummary[]): TreeNode {
  return {
    id: 'studies',
    label: 'Studies',
    icon: FlaskConical,
    adds: 'study',
    onSelect: () => showPanel('studies'),
    children: studies.map(studyNode),
  };
}
