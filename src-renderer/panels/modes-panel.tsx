import { AudioWaveform } from 'lucide-react';
import { EmptyState } from '../shell/controls/feedback';
import { formatNumber } from '../shell/format';
import { selectResults, useContent } from '../stores/content';
import { useResults } from '../stores/results';
import { goToFrame } from '../stores/timeline';
import './modes-panel.css';

function useModes() {
  const { source } = useResults();
  const frames = source?.frames ?? [];
  const modes = frames.flatMap((frame, index) =>
    frame.mode === undefined ? [] : { frame, index },
  );
  return { modes, isBuckling: source?.kind === 'run' && source.history.eigenKind === 'buckling' };
}

function formatCell(value: number | undefined): string {
  return value === undefined ? '' : formatNumber(value, 10);
}

export function ModesPanel() {
  const { modes, isBuckling } = useModes();
  const shownFrame = useContent((state) => selectResults(state)?.frame);
  if (modes.length === 0) {
    return (
      <EmptyState
        icon={AudioWaveform}
        title="No mode shapes"
        hint="An eigenvalue analysis lists its modes here."
      />
    );
  }
  return (
    <div className="column scroll">
      <table className="modes numeric selectable" aria-label="Modes">
        <thead>
          <tr>
            <th>Mode</th>
            <th>{isBuckling ? 'Load factor' : 'Eigenvalue'}</th>
            {!isBuckling && <th>Frequency [Hz]</th>}
          </tr>
        </thead>
        <tbody>
          {modes.map(({ frame, index }) => (
            <tr key={index} aria-current={frame === shownFrame} onClick={() => goToFrame(index)}>
              <td>{frame.mode}</td>
              <td>{formatCell(frame.eigenvalue)}</td>
              {!isBuckling && <td>{formatCell(frame.frequencyHz)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function ModesBadge() {
  const count = useModes().modes.length;
  return count > 0 && <span className="badge tone-busy">{count}</span>;
}
