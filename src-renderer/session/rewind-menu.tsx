import { Bookmark, Rewind, SkipBack } from 'lucide-react';
import { Dialog, DialogTrigger, Popover } from 'react-aria-components';
import type { SessionStatus } from '../client/types';
import { Button } from '../shell/controls/button';
import { TextInput } from '../shell/controls/text-input';
import { formatNumber } from '../shell/format';
import { rewindTo, takeSnapshot } from '../stores/session-actions';
import { isSound } from '../stores/session-facts';
import { attempt } from '../stores/toasts';

function Targets({ session, close }: { session: SessionStatus; close(): void }) {
  function goBack(name: string) {
    close();
    attempt(rewindTo(name));
  }
  return (
    <>
      <p className="soft">
        Takes the solver back, with its loads and settings. Files stay as they are.
      </p>
      <button className="row-button" onClick={() => goBack('start')}>
        <SkipBack size={13} className="soft" aria-hidden />
        The start
      </button>
      {session.snapshots.map(({ name, step, time }) => (
        <button key={name} className="row-button" onClick={() => goBack(name)}>
          <Bookmark size={13} className="soft" aria-hidden />
          <span className="truncate spacer">{name}</span>
          <span className="soft numeric">{`Step ${step} · t = ${formatNumber(time, 6)}`}</span>
        </button>
      ))}
      <TextInput
        label="Snapshot name"
        placeholder="Name a snapshot of this state…"
        width="100%"
        value=""
        isDisabled={!isSound(session)}
        onCommit={(name) => name && attempt(takeSnapshot(name))}
      />
    </>
  );
}

export function RewindMenu({ session }: { session: SessionStatus }) {
  return (
    <DialogTrigger>
      <Button icon={Rewind} isDisabled={session.state !== 'ready'}>
        Snapshots
      </Button>
      <Popover className="popover" placement="top start" offset={6}>
        <Dialog className="rewind-menu" aria-label="Rewind the solver">
          {({ close }) => (
            <>
              <strong>Rewind the solver to</strong>
              <Targets session={session} close={close} />
            </>
          )}
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
