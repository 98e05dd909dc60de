import { AudioWaveform, Square } from 'lucide-react';
import { useEffect } from 'react';
import { Answered } from '../analysis/answered';
import { ExampleReference } from '../analysis/example-reference';
import { NumberTable, type NumberRow } from '../analysis/number-table';
import { unitOfSum } from '../analysis/totals-units';
import { useAnswer } from '../analysis/use-answer';
import type { Output } from '../client/types';
import { Button } from '../shell/controls/button';
import { EmptyState } from '../shell/controls/feedback';
import { formatNumber, withUnit } from '../shell/format';
import { useCase } from '../stores/case';
import { selectResults, useContent } from '../stores/content';
import { stopSwinging, swingMode, useModeSwing } from '../stores/mode-swing';
import { useResults } from '../stores/results';
import type { Frame } from '../stores/run-history';

type Modes = Output<'results_modes'>;

function useModeFrames(): Frame[] {
  const { source } = useResults();
  return source?.frames.filter(({ mode }) => mode !== undefined) ?? [];
}

function percentsOf(fractions: number[] = []): string[] {
  return fractions.map((fraction) => `${(100 * fraction).toFixed(1)} %`);
}

function ModesTable({ reply, shownFrame }: { reply: Modes; shownFrame?: Frame }) {
  const frames = useResults((state) => state.source?.frames) ?? [];
  const isBuckling = reply.kind === 'buckling';
  const massShares = reply.total_effective_mass_fraction;
  const rows = reply.modes.map((mode): NumberRow => {
    const index = frames.findIndex(({ files }) => files.some(({ path }) => path === mode.file));
    const values = isBuckling ? [mode.buckling_factor] : [mode.eigenvalue, mode.frequency_hz];
    const motion =
      mode.dominant_direction === 'rotation' ? 'Rotation' : `Along ${mode.dominant_direction}`;
    const isSwinging = () => useModeSwing.getState().frame === frames[index];
    return {
      label: String(mode.mode),
      cells: [
        ...values,
        mode.rigid_body ? 'Rigid body' : motion,
        ...percentsOf(mode.effective_mass_fraction),
      ],
      tone: mode.rigid_body ? 'warning' : undefined,
      isCurrent: index >= 0 && frames[index] === shownFrame,
      onPress: index < 0 ? undefined : () => (isSwinging() ? stopSwinging() : swingMode(index)),
    };
  });
  const headings = [
    ...(isBuckling ? ['Mode', 'Load factor'] : ['Mode', 'Eigenvalue', 'Frequency [Hz]']),
    'Motion',
    ...(massShares ? ['Mass in X', 'Mass in Y', 'Mass in Z'] : []),
  ];
  return (
    <div className="fill scroll">
      <NumberTable label="Modes" headings={headings} rows={rows} digits={10} />
      <p className="table-note">
        {massShares &&
          `These modes move ${percentsOf(massShares).join(', ')} of the mass in X, Y and Z. `}
        A click on a mode animates it, and another stops it.
      </p>
      <ExampleReference />
    </div>
  );
}

export function ModesPanel() {
  const modeFrames = useModeFrames();
  const shownFrame = useContent((state) => selectResults(state)?.frame);
  const isSwinging = useModeSwing((state) => state.frame !== null);
  const massUnit = useCase((state) => unitOfSum('mass', state.description));
  // Each step or stage may have modes of its own.
  const anchor = modeFrames.find((frame) => frame === shownFrame) ?? modeFrames.at(-1);
  const first = modeFrames.find(
    ({ step, stage }) => step === anchor?.step && stage === anchor.stage,
  );
  const jobId = useResults(({ source }) => (source?.kind === 'run' ? source.jobId : null));
  const [file] = first?.files ?? [];
  const source = jobId
    ? {
        job_id: jobId,
        stage: first?.stage,
        step: first?.step ?? undefined,
        model_part: file?.modelPart ?? undefined,
      }
    : { file: file?.path };
  const answer = useAnswer('results_modes', first ? source : null, {}, modeFrames.length);
  useEffect(() => stopSwinging, []);
  if (!first) {
    return (
      <EmptyState
        icon={AudioWaveform}
        title="No mode shapes"
        hint="An eigenvalue analysis lists its modes here."
      />
    );
  }
  const mass = answer.data?.model_mass;
  return (
    <div className="column">
      <div className="panel-tools">
        {typeof mass === 'number' && (
          <span className="panel-fact selectable">
            Mass {withUnit(formatNumber(mass, 6), massUnit)}
          </span>
        )}
        <Button variant="quiet" icon={Square} isDisabled={!isSwinging} onPress={stopSwinging}>
          Stop
        </Button>
      </div>
      <Answered answer={answer}>
        {(reply) => <ModesTable reply={reply} shownFrame={shownFrame} />}
      </Answered>
    </div>
  );
}

export function ModesBadge() {
  const count = useModeFrames().length;
  return count > 0 && <span className="badge tone-busy">{count}</span>;
}
