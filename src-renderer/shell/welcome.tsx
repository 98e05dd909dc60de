import {
  Bot,
  Box,
  Boxes,
  Building2,
  FileUp,
  Folder,
  FolderOpen,
  Thermometer,
  Waves,
  type LucideIcon,
} from 'lucide-react';
import { useState } from 'react';
import { useQuery } from '../client/use-query';
import { useCase } from '../stores/case';
import { openCase, openExample } from '../stores/case-actions';
import { attempt } from '../stores/toasts';
import { ACTIONS, perform } from './actions';
import { Button } from './controls/button';
import { Notice } from './controls/feedback';
import { formatMoment } from './format';
import './welcome.css';

const ANALYSIS_ICONS: Record<string, LucideIcon> = {
  structural: Building2,
  thermal: Thermometer,
  fluid: Waves,
};
const MOST_RECENT_CASES = 8;

function Examples() {
  const { data, error } = useQuery('list_examples', {});
  const [isCreating, setCreating] = useState(false);

  function create(name: string) {
    setCreating(true);
    attempt(openExample(name).finally(() => setCreating(false)));
  }

  return (
    <section aria-label="Examples">
      <h2>Start from an example</h2>
      {error && <Notice tone="error" title={error.message} hint={error.hint} />}
      <div className="examples">
        {data?.examples.map(({ name, title, description, analysis_type }) => {
          const Icon = ANALYSIS_ICONS[analysis_type] ?? Box;
          return (
            <button
              key={name}
              className="example"
              disabled={isCreating}
              onClick={() => create(name)}
            >
              <Icon size={18} aria-hidden />
              <strong>{title}</strong>
              <span>{description}</span>
            </button>
          );
        })}
      </div>
    </section>
  );
}

function RecentCases() {
  const { data, error } = useQuery('list_recent_cases', {});
  return (
    <section aria-label="Recent cases">
      <h2>Recent cases</h2>
      {error && <Notice tone="error" title={error.message} hint={error.hint} />}
      {data?.cases.length === 0 && <p className="soft">The cases that you open are listed here.</p>}
      {data?.cases.slice(0, MOST_RECENT_CASES).map((recent) => (
        <button
          key={recent.case_dir}
          className="row-button recent-case"
          disabled={!recent.exists}
          onClick={() => attempt(openCase(recent.case_dir, recent.parameters_file))}
        >
          <Folder size={15} className="soft" aria-hidden />
          <strong>{recent.name}</strong>
          <span className="truncate soft spacer">{recent.case_dir}</span>
          <span className="soft numeric">
            {recent.exists ? formatMoment(recent.opened_at) : 'Moved or deleted'}
          </span>
        </button>
      ))}
    </section>
  );
}

export function Welcome() {
  const isOpening = useCase((state) => state.isOpening);
  return (
    <div className="column scroll">
      <div className="welcome">
        <header>
          <h2>Open a case, run it, read the results</h2>
          <p className="soft">
            Any Kratos case folder works as it is. An agent that you connect works on the same cases
            and runs, in front of you.
          </p>
          <div className="welcome-actions">
            <Button
              variant="primary"
              icon={FolderOpen}
              isDisabled={isOpening}
              onPress={() => perform(ACTIONS.openCase)}
            >
              {isOpening ? 'Opening…' : 'Open a case folder'}
            </Button>
            <Button icon={FileUp} onPress={() => perform(ACTIONS.importMesh)}>
              {ACTIONS.importMesh.title}
            </Button>
            <Button icon={Boxes} onPress={() => perform(ACTIONS.meshStore)}>
              Mesh store
            </Button>
            <Button icon={Bot} onPress={() => perform(ACTIONS.connectAgent)}>
              Connect an agent
            </Button>
            <span className="soft">or drop a {window.desktop && 'folder or '}file here</span>
          </div>
        </header>
        <Examples />
        <RecentCases />
      </div>
    </div>
  );
}
