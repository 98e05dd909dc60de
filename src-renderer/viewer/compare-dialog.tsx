import { StatusMark } from '../shell/controls/feedback';
import { Modal } from '../shell/dialogs/modal';
import { formatCount, formatMoment } from '../shell/format';
import { verdictOf } from '../stores/job-facts';
import { closeDialog } from '../stores/layout';
import { useView } from '../stores/view';
import { comparableJobs } from './display-actions';
import './display-options.css';

function compareWith(comparedJobId: string) {
  useView.setState({ mode: 'results', comparedJobId });
  closeDialog();
}

export function CompareDialog() {
  const jobs = comparableJobs();
  return (
    <Modal title="Compare with" width={440} onClose={closeDialog}>
      <div className="compare-list">
        <p className="soft">
          {jobs.length > 0
            ? 'The run appears on the right, with the same camera, colour scale and time.'
            : 'This case has no other run yet. Change something and run it again.'}
        </p>
        {jobs.map((job, index) => (
          <button
            key={job.job_id}
            className="row-button"
            autoFocus={index === 0}
            onClick={() => compareWith(job.job_id)}
          >
            <StatusMark {...verdictOf(job)} />
            <span className="truncate spacer">{`Run ${formatMoment(job.created_at)}`}</span>
            <span className="soft">
              {`${job.actor.name} · ${formatCount(job.progress.num_steps_seen, 'step')}`}
            </span>
          </button>
        ))}
      </div>
    </Modal>
  );
}
