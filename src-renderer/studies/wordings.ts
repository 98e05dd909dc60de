import type { Input } from '../client/types';
import type { Wordings } from '../sharing/wording';
import { axisName } from './axes';

function describeStart({ specification }: Partial<Input<'study_start'>>): string {
  if (!specification) return 'Start a study';
  if (specification.kind === 'mesh') return 'Start a mesh study';
  const names = specification.axes.map(axisName).join(', ');
  return specification.kind === 'parameter'
    ? `Sweep ${names}`
    : `Sample ${names} at ${specification.samples} points`;
}

export const STUDY_WORDINGS: Wordings = {
  study_cancel: 'Cancel a study',
  study_delete: 'Delete a study',
  study_list: 'List the studies',
  study_results: "Read a study's results",
  study_resume: 'Resume a study',
  study_start: describeStart,
  study_status: 'Check on a study',
};
