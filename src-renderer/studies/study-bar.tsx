import { Play, Plus, Square, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { call } from '../client/call';
import type { StudySummary } from '../client/types';
import { ActionButton } from '../shell/action-button';
import { Button, IconButton } from '../shell/controls/button';
import { Choice } from '../shell/controls/choice';
import { ProgressBar, StatusMark } from '../shell/controls/feedback';
import { FramedForm } from '../shell/controls/form-dialog';
import { Modal } from '../shell/dialogs/modal';
import { formatMoment } from '../shell/format';
import { attempt } from '../stores/toasts';
import { forgetStudy, showStudy } from './actions';
import { storeStudy } from './store';
import { isOpen, progressOf, studyVerdict } from './study-facts';

const QUESTIONS = {
  cancel: {
    title: 'Cancel the study',
    hint: 'Variants that have ended keep their results. The others will never run: a cancelled study cannot be resumed.',
    confirm: async (study_id: string) => storeStudy(await call('study_cancel', { study_id })),
  },
  delete: {
    title: 'Delete the study',
    hint: "Its variants and their results are removed from the disk. The case's own files stay.",
    async confirm(study_id: string) {
      await call('study_delete', { study_id });
      forgetStudy(study_id);
    },
  },
};

type Question = (typeof QUESTIONS)[keyof typeof QUESTIONS];

function Confirmation(props: { question: Question; studyId: string; onClose(): void }) {
  const { question, studyId, onClose } = props;
  return (
    <FramedForm
      hint={question.hint}
      submitLabel={question.title}
      closeLabel="Keep it"
      onSubmit={() => question.confirm(studyId).then(onClose)}
      onClose={onClose}
      frame={(form, close) => (
        <Modal title={`${question.title}?`} onClose={close}>
          {form}
        </Modal>
      )}
    />
  );
}

export function StudyBar({ study, studies }: { study: StudySummary; studies: StudySummary[] }) {
  const [question, setQuestion] = useState<Question | null>(null);
  const { study_id, state, summary } = study;
  const { ended, total } = progressOf(study);
  const options = studies.map((each) => ({
    id: each.study_id,
    label: `${each.title} · ${formatMoment(each.created_at)}`,
  }));
  const resume = () => attempt(call('study_resume', { study_id }).then(storeStudy));
  return (
    <section className="study-bar" aria-label="Study status">
      <Choice label="Study" value={study_id} options={options} onChange={showStudy} />
      <StatusMark {...studyVerdict(study)} />
      <span className="truncate spacer numeric selectable" title={summary}>
        {summary}
      </span>
      {study.stale && (
        <span className="study-stale truncate">
          Stale: {study.changed_inputs?.join(', ')} changed since.
        </span>
      )}
      {state === 'running' && <ProgressBar label="Study progress" fraction={ended / total} />}
      {state === 'interrupted' && (
        <Button variant="primary" icon={Play} onPress={resume}>
          Resume
        </Button>
      )}
      {isOpen(study) ? (
        <Button icon={Square} onPress={() => setQuestion(QUESTIONS.cancel)}>
          Cancel study
        </Button>
      ) : (
        <IconButton
          icon={Trash2}
          label="Delete the study…"
          onPress={() => setQuestion(QUESTIONS.delete)}
        />
      )}
      <ActionButton id="newStudy" icon={Plus} />
      {question && (
        <Confirmation question={question} studyId={study_id} onClose={() => setQuestion(null)} />
      )}
    </section>
  );
}
