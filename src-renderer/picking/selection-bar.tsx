import { Plus, X } from 'lucide-react';
import { useState, type FormEvent } from 'react';
import { describeError } from '../client/call';
import type { ErrorDescription } from '../client/types';
import { AddMenu } from '../setup/add-menu';
import { ActionButton } from '../shell/action-button';
import { Button } from '../shell/controls/button';
import { formatCount, formatNumber, withUnit } from '../shell/format';
import { useCase } from '../stores/case';
import { useContent } from '../stores/content';
import { createPart, usePicking, type Selection } from '../stores/picking';
import { unitOf } from '../viewer/units';

const POWERS = { length: '', area: '²', volume: '³' };

const stopNaming = () => usePicking.setState({ isNaming: false });

function PartForm({ path }: { path: string }) {
  const [typed, setTyped] = useState('');
  const [error, setError] = useState<ErrorDescription | null>(null);
  const [isWriting, setIsWriting] = useState(false);
  const name = typed.trim();
  const parts = useCase(({ meshes }) => meshes.find((mesh) => mesh.path === path)?.surface?.parts);
  const exists = parts?.some((part) => part.name === name) ?? false;

  function submit(event?: FormEvent) {
    event?.preventDefault();
    if (name === '' || isWriting) return;
    setIsWriting(true);
    createPart(name, exists)
      .catch((failure) => setError(describeError(failure)))
      .finally(() => setIsWriting(false));
  }

  return (
    <>
      <form onSubmit={submit}>
        <input
          className="input"
          aria-label="Part name"
          aria-invalid={error !== null}
          placeholder="Part name"
          autoFocus
          spellCheck={false}
          value={typed}
          onChange={(event) => {
            setTyped(event.target.value);
            setError(null);
          }}
          onKeyDown={(event) => event.key === 'Escape' && stopNaming()}
        />
        <Button variant="primary" isDisabled={name === '' || isWriting} onPress={() => submit()}>
          {exists ? 'Add to part' : 'Create'}
        </Button>
        <Button variant="quiet" onPress={stopNaming}>
          Cancel
        </Button>
      </form>
      {error && (
        <p role="alert">
          {error.message} {error.hint}
        </p>
      )}
    </>
  );
}

function Size({ selection: { kind, count, measure } }: { selection: Selection }) {
  const unit = useCase(({ description }) => unitOf('LENGTH', description));
  return (
    <span className="numeric selectable" role="status">
      <strong>{formatCount(count, kind.slice(0, -1))}</strong>
      {measure && (
        <span className="soft">
          {` · ${measure.kind} `}
          {withUnit(formatNumber(measure.value, 5), unit && unit + POWERS[measure.kind])}
        </span>
      )}
    </span>
  );
}

export function SelectionBar() {
  const { kind, method, selection, isNaming } = usePicking();
  const showsModel = useContent(({ content }) => content?.kind === 'model');
  if (!kind || !showsModel) return null;
  if (!selection) {
    const how =
      method === 'box' ? `Drag a box round ${kind}; Alt+drag orbits.` : `Click to select ${kind}.`;
    return (
      <p className="viewer-card selection-bar selection-hint soft">
        {how} Shift adds, Ctrl removes.
      </p>
    );
  }
  return (
    <section className="viewer-card selection-bar" aria-label="Selection">
      <Size selection={selection} />
      {isNaming ? (
        <PartForm path={selection.path} />
      ) : (
        <>
          <AddMenu>
            <Button variant="primary" icon={Plus}>
              Add
            </Button>
          </AddMenu>
          <Button onPress={() => usePicking.setState({ isNaming: true })}>Create part…</Button>
          <ActionButton id="clearSelection" icon={X} />
        </>
      )}
    </section>
  );
}
