import { Check, ShieldQuestion } from 'lucide-react';
import { useState } from 'react';
import { call } from '../client/call';
import type { Proposal } from '../client/types';
import { Button } from '../shell/controls/button';
import { useSharing } from '../stores/sharing';
import { attempt } from '../stores/toasts';
import { describeCall } from './describe-call';
import { DiffView } from './diff-view';
import './proposals.css';

function ProposalCard({ proposal, waiting }: { proposal: Proposal; waiting: number }) {
  const { id, actor, command, files } = proposal;
  const [reason, setReason] = useState('');

  function decide(approve: boolean) {
    attempt(
      call('decide_proposal', { proposal_id: id, approve, reason: reason.trim() || undefined }),
    );
  }

  return (
    <section className="proposal" aria-label="Proposal">
      <header role="alert">
        <ShieldQuestion size={16} aria-hidden />
        <p className="spacer">
          <strong>{actor.name} asks:</strong> {describeCall(command, proposal.arguments) ?? command}
        </p>
        {waiting > 1 && <span className="badge tone-busy">1 of {waiting}</span>}
      </header>
      <div className="scroll" tabIndex={0}>
        {files.length > 0 ? (
          <DiffView files={files} />
        ) : (
          <div className="diff selectable">
            <p>{command}</p>
            <pre className="proposal-arguments">{proposal.arguments}</pre>
          </div>
        )}
      </div>
      <footer>
        <input
          className="input spacer"
          aria-label="Reason"
          placeholder="A reason for the agent (optional)"
          value={reason}
          onChange={(event) => setReason(event.target.value)}
        />
        <Button onPress={() => decide(false)}>Reject</Button>
        <Button variant="primary" icon={Check} onPress={() => decide(true)}>
          Approve
        </Button>
      </footer>
    </section>
  );
}

/** The oldest call that waits for the engineer. It floats, so the model can be studied meanwhile. */
export function Proposals() {
  const proposals = useSharing((state) => state.permissions?.proposals) ?? [];
  const oldest = proposals.at(0);
  return oldest && <ProposalCard key={oldest.id} proposal={oldest} waiting={proposals.length} />;
}
