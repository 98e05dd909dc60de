import { Activity, Bot, ChevronRight, Cog, Redo2, Rewind, Undo2, User } from 'lucide-react';
import { memo, useMemo, useState } from 'react';
import { call } from '../client/call';
import { baseName } from '../client/paths';
import type { Edit, FileDiff } from '../client/types';
import { describeCall, describeRefusal, describeSubject } from '../sharing/describe-call';
import { DiffView } from '../sharing/diff-view';
import { Button } from '../shell/controls/button';
import { EmptyState } from '../shell/controls/feedback';
import { formatCount, formatMoment } from '../shell/format';
import { actorName } from '../stores/session-facts';
import { useSharing } from '../stores/sharing';
import { attempt } from '../stores/toasts';
import { useWorkbench } from '../stores/workbench';
import { feedOf, type FeedItem } from './activity-feed';
import './activity-panel.css';

const ACTOR_ICONS = { engineer: User, agent: Bot, system: Cog };

function UndoButton({ edit: { id, undone } }: { edit: Edit }) {
  const command = undone ? 'history_redo' : 'history_undo';
  return (
    <Button
      variant="quiet"
      icon={undone ? Redo2 : Undo2}
      onPress={() => attempt(call(command, { edit_id: id }))}
    >
      {undone ? 'Redo' : 'Undo'}
    </Button>
  );
}

function Changes({ files, edit }: { files: FileDiff[]; edit?: Edit }) {
  const [isOpen, setOpen] = useState(false);
  const label = files.length === 1 ? baseName(files[0].path) : formatCount(files.length, 'file');
  return (
    <>
      <div className="activity-changes">
        <button
          className="row-button"
          aria-expanded={isOpen}
          title={label}
          onClick={() => setOpen(!isOpen)}
        >
          <ChevronRight size={12} aria-hidden />
          <span className="truncate">{label}</span>
        </button>
        {edit && <UndoButton edit={edit} />}
      </div>
      {isOpen && (
        <div className="activity-diff">
          <DiffView files={files} />
        </div>
      )}
    </>
  );
}

const Entry = memo(function Entry({ entry, edit, count }: Omit<FeedItem, 'key'>) {
  const { actor, command, error, time, effect, ok } = entry;
  const Icon = ACTOR_ICONS[actor.kind];
  const files = edit?.files ?? entry.files;
  const needsSubject = files.length === 0 && !command.startsWith('view_');
  const subject = needsSubject && describeSubject(entry.subject);
  return (
    <li
      className="activity-entry"
      data-actor={actor.kind}
      data-effect={effect}
      data-undone={edit?.undone}
    >
      <span className="activity-avatar">
        <Icon size={13} aria-hidden />
      </span>
      <div className="selectable">
        <header>
          <strong className="truncate">{actorName(actor)}</strong>
          <time className="soft numeric">{formatMoment(time)}</time>
        </header>
        <p className="activity-call" title={`${command} ${entry.arguments ?? ''}`}>
          {describeCall(command, entry.arguments) ?? <code>{command}</code>}
          {count > 1 && <span className="soft numeric"> × {count}</span>}
        </p>
        {command === 'session_rewind' && ok && (
          <p className="activity-rewind">
            <Rewind size={12} aria-hidden />
            Solver only. No edit is undone.
          </p>
        )}
        {subject && (
          <p className="soft truncate" title={entry.subject ?? undefined}>
            {subject}
          </p>
        )}
        {files.length > 0 && <Changes files={files} edit={edit} />}
        {!ok && <p className="activity-error">Not done: {describeRefusal(error)}</p>}
      </div>
    </li>
  );
});

export function ActivityPanel() {
  const activity = useWorkbench((state) => state.activity);
  const edits = useSharing((state) => state.edits);
  const items = useMemo(() => feedOf(activity, edits), [activity, edits]);
  return (
    <aside className="column side-area" aria-label="Activity">
      <h2 className="section-title">Activity</h2>
      {items.length === 0 ? (
        <EmptyState
          icon={Activity}
          title="Nothing yet"
          hint="What you and your agents do is listed here."
        />
      ) : (
        <ol className="fill scroll" tabIndex={0}>
          {items.map(({ key, ...item }) => (
            <Entry key={key} {...item} />
          ))}
        </ol>
      )}
    </aside>
  );
}
