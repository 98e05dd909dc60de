import { ChartLine } from 'lucide-react';
import { IterationPlot } from '../plots/iteration-plot';
import { StepPlot } from '../plots/step-plot';
import type { PlottedStep } from '../plots/step-plot-options';
import { EmptyState } from '../shell/controls/feedback';
import { useResults, useShownJob, useShownSession } from '../stores/results';
import { useSessionHistory } from '../stores/session-history';
import { goToStep } from '../stores/timeline';
import { useShownIterations } from './use-shown-iterations';
import './convergence-panel.css';

const iterationsOf = (step: PlottedStep) => step.iterations;
const residualOf = (step: PlottedStep) => step.residual_norm;
const ratioOf = (step: PlottedStep) => step.residual_ratio;
const secondsOf = (step: PlottedStep) => step.wall_seconds;
const showStep = ({ step, stage }: PlottedStep) => goToStep(step, stage);

const QUANTITIES = [
  { title: 'Iterations', valueOf: iterationsOf, scale: 'count' },
  // Kratos keeps that of the criterion it checked last, which need not be the force residual.
  { title: 'Last norm checked', valueOf: residualOf, scale: 'logarithmic' },
  { title: 'Convergence ratio', valueOf: ratioOf, scale: 'logarithmic' },
  { title: 'Seconds per step', valueOf: secondsOf, scale: 'linear' },
] as const;
const MOST_PLOTS = 3;

export function ConvergencePanel() {
  const { source, revision: runRevision } = useResults();
  const live = useSessionHistory();
  const { steps, revision }: { steps: PlottedStep[]; revision: number } =
    source?.kind === 'run' ? { steps: source.history.steps, revision: runRevision } : live;
  const iterations = useShownIterations(steps, revision);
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
      {reported.slice(0, iterations ? MOST_PLOTS - 1 : MOST_PLOTS).map((quantity) => (
        <StepPlot
          key={quantity.title}
          {...quantity}
          steps={steps}
          revision={revision}
          onPick={showStep}
        />
      ))}
      {iterations && <IterationPlot {...iterations} />}
    </div>
  );
}

export function ConvergenceBadge() {
  const job = useShownJob();
  const session = useShownSession();
  const count = job?.progress.num_not_converged ?? session?.unconverged_steps.length ?? 0;
  return count > 0 && <span className="badge tone-warning">{count}</span>;
}
