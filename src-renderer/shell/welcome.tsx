import { Bot, Boxes, FilePlus2, FileUp, Folder, FolderOpen } from 'lucide-react';
import { useQuery } from '../client/use-query';
import { useCase } from '../stores/case';
import { openCase } from '../stores/case-actions';
import { attempt } from '../stores/toasts';
import { ACTIONS, perform } from './actions';
import { Button } from './controls/button';
import { Notice } from './controls/feedback';
import { formatMoment } from './format';
import { Presets } from './presets';
import './welcome.css';

const MOST_RECENT_CASES = 5;

function RecentCases() {
  const { data, error } = useQuery('list_recent_cases', {});
  if (!error && !data?.cases.length) return null;
  return (
    <section aria-label="Recent cases">
      <h2>Recent cases</h2>
      {error && <Notice tone="error" title={error.message} hint={error.hint} />}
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
            <Button icon={FilePlus2} onPress={() => perform(ACTIONS.newCase)}>
              {ACTIONS.newCase.title}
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
        <RecentCases />
        <Presets />
      </div>
    </div>
  );
}
