import { ChartLine, Plus, X } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { Watch } from '../client/types';
import { CurvePlot } from '../plots/curve-plot';
import { ACTIONS, perform } from '../shell/actions';
import { Button, IconButton } from '../shell/controls/button';
import { Choice } from '../shell/controls/choice';
import { EmptyState } from '../shell/controls/feedback';
import { formatNumber } from '../shell/format';
import { useCase } from '../stores/case';
import { useShownSession } from '../stores/results';
import { removeWatch } from '../stores/session-actions';
import { isSound } from '../stores/session-facts';
import { useSessionHistory } from '../stores/session-history';
import { attempt } from '../stores/toasts';
import { unitOf } from '../viewer/units';
import './watches-panel.css';

/** No watch can have an empty name. */
const TIME = '';

function describeLimits({ stop_when: { above, below } = {} }: Watch): string {
  const limits = [
    above !== undefined && `above ${formatNumber(above, 7)}`,
    below !== undefined && `below ${formatNumber(below, 7)}`,
  ].filter(Boolean);
  return limits.length > 0 ? `stops ${limits.join(' or ')}` : '';
}

function WatchPlot({
  watch,
  against,
  canRemove,
}: {
  watch: Watch;
  against: string;
  canRemove: boolean;
}) {
  const { name, variable } = watch;
  const { steps, revision } = useSessionHistory();
  const unit = useCase((state) => unitOf(variable.replace(/_[XYZ]$/, ''), state.description));
  const points = useMemo(
    () =>
      steps.flatMap(({ step, time, converged, watches }) => {
        const x = against === TIME ? time : watches[against];
        const y = watches[name];
        return x === undefined || y === undefined ? [] : [{ x, y, step, converged }];
      }),
    // oxlint-disable-next-line exhaustive-deps -- the steps grow in place
    [steps, revision, name, against],
  );
  const curves = useMemo(() => [{ points }], [points]);
  const limits = describeLimits(watch);
  return (
    <CurvePlot
      title={name}
      unit={unit}
      against={{ name: against || 'Time', unit: '' }}
      curves={curves}
    >
      {limits && <span className="badge tone-neutral">{limits}</span>}
      {canRemove && (
        <IconButton
          icon={X}
          label={`Remove the watch ${name}`}
          onPress={() => attempt(removeWatch(name))}
        />
      )}
    </CurvePlot>
  );
}

export function WatchesPanel() {
  const session = useShownSession();
  const [chosen, setChosen] = useState(TIME);
  if (!session) {
    return (
      <EmptyState
        icon={ChartLine}
        title="No live session"
        hint="In a live session, a watch plots a value at every step and can stop the solver."
      />
    );
  }
  const { watches } = session;
  const canCompare = watches.length > 1;
  const against = canCompare && watches.some(({ name }) => name === chosen) ? chosen : TIME;
  const axes = [TIME, ...watches.map(({ name }) => name)];
  return (
    <div className="column">
      <div className="panel-tools">
        <Button
          variant="quiet"
          icon={Plus}
          isDisabled={!isSound(session)}
          onPress={() => perform(ACTIONS.addWatch)}
        >
          Add a watch
        </Button>
      </div>
      {watches.length === 0 ? (
        <EmptyState
          title="No watches yet"
          hint="Watch a node's value, a sum of reactions or a field's extreme."
        />
      ) : (
        <div className="convergence-plots watch-plots">
          {watches
            .filter(({ name }) => name !== against)
            .map((watch) => (
              <WatchPlot
                key={watch.name}
                watch={watch}
                against={against}
                canRemove={isSound(session)}
              />
            ))}
        </div>
      )}
      {canCompare && (
        <div className="watch-axis">
          <Choice
            label="Plot against"
            value={axes.indexOf(against)}
            options={axes.map((name, id) => ({ id, label: `Against ${name || 'time'}` }))}
            onChange={(id) => setChosen(axes[id])}
          />
        </div>
      )}
    </div>
  );
}

export function WatchesBadge() {
  const count = useShownSession()?.watches.length ?? 0;
  return count > 0 && <span className="badge tone-busy">{count}</span>;
}
