import { ChartLine } from 'lucide-react';
import { StepPlot } from '../plots/step-plot';
import { EmptyState } from '../shell/controls/feedback';
import { useResults, useShownJob } from '../stores/results';
import type { StepEvent } from '../stores/run-history';
import { goToStep } from '../stores/timeline';
import './convergence-panel.css';

const iterationsOf = (step: StepEvent) => step.iterations;
const residualOf = (step: StepEvent) => step.residual_norm;
const ratioOf = (step: StepEvent) => step.residual_ratio;
const secondsOf = (step: StepEvent) => step.wall_seconds;
const showStep = ({ step, stage }: StepEvent) => goToStep(step, stage);

const QUANTITIES = [
  { title: 'Iterations', valueOf: iterationsOf, scale: 'count' },
  { title: 'Residual norm', valueOf: residualOf, scale: 'logarithmic' },
  { title: 'Convergence ratio', valueOf: ratioOf, scale: 'logarithmic' },
  { title: 'Seconds per step', valueOf: secondsOf, scale: 'linear' },
] as const;
const MOST_PLOTS = 3;

export function ConvergencePanel() {
  const { source, revision } = useResults();
  const steps = source?.kind === 'run' ? source.history.steps : [];
  if (steps.length === 0) {
    return (
      <EmptyState
        icon={ChartLine}
        title="No steps yet"
        hint="Each step's iterations and residual are plotted here as the solver reports them."
      />
    );
  }
  const reported = QUANTITIES.filter(({ valueOf }) => steps.some((step) => valueOf(step)));
  return (
    <div className="convergence-plots">
      {reported.slice(0, MOST_PLOTS).map((quantity) => (
        <StepPlot
          key={quantity.title}
          {...quantity}
          steps={steps}
          revision={revision}
          onPick={showStep}
        />
      ))}
    </div>
  );
}

export function ConvergenceBadge() {
  const count = useShownJob()?.progress.num_not_converged ?? 0;
  return count > 0 && <span className="badge tone-warning">{count}</span>;
}
