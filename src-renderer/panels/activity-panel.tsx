import { Activity, Bot, Cog, User } from 'lucide-react';
import { memo } from 'react';
import { baseName } from '../client/paths';
import type { ActivityEntry } from '../client/types';
import { EmptyState } from '../shell/controls/feedback';
import { formatMoment } from '../shell/format';
import { useWorkbench } from '../stores/workbench';
import './activity-panel.css';

const ACTOR_ICONS = { engineer: User, agent: Bot, system: Cog };

const Entry = memo(function Entry({ entry }: { entry: ActivityEntry }) {
  const { actor, command, subject, error, time, effect } = entry;
  const Icon = ACTOR_ICONS[actor.kind];
  return (
    <li className="activity-entry" data-actor={actor.kind} data-effect={effect}>
      <span className="activity-avatar">
        <Icon size={13} aria-hidden />
      </span>
      <div className="selectable">
        <header>
          <strong className="truncate">{actor.kind === 'engineer' ? 'You' : actor.name}</strong>
          <time className="soft numeric">{formatMoment(time)}</time>
        </header>
        <code>{command}</code>
        {subject && (
          <p className="soft truncate" title={subject}>
            {baseName(subject)}
          </p>
        )}
        {!entry.ok && <p className="activity-error">{error ?? 'Failed'}</p>}
      </div>
    </li>
  );
});

export function ActivityPanel() {
  const activity = useWorkbench((state) => state.activity);
  return (
    <aside className="column side-area" aria-label="Activity">
      <h2 className="section-title">Activity</h2>
      {activity.length === 0 ? (
        <EmptyState
          icon={Activity}
          title="Nothing yet"
          hint="What you and your agents do is listed here."
        />
      ) : (
        <ol className="fill scroll">
          {activity.map((entry) => (
            <Entry key={entry.id} entry={entry} />
          ))}
        </ol>
      )}
    </aside>
  );
}
