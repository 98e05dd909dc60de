import { CircleCheck } from 'lucide-react';
import { withoutToolAdvice } from '../client/hints';
import { baseName } from '../client/paths';
import type { ErrorDescription, JobStatus, Problem } from '../client/types';
import { EmptyState, StatusMark } from '../shell/controls/feedback';
import { useCase } from '../stores/case';
import { openDocument } from '../stores/documents';
import { useShownJob } from '../stores/results';
import { attempt } from '../stores/toasts';
import './problems-panel.css';

function fromError({ type, message, hint, details }: ErrorDescription): Problem {
  const file = typeof details?.file === 'string' ? details.file : undefined;
  const line = typeof details?.line === 'number' ? details.line : undefined;
  return { severity: 'error', type, message, hint, file, line };
}

function runProblems(job: JobStatus): Problem[] {
  return [
    ...(job.error && job.state === 'failed' ? [fromError(job.error)] : []),
    ...job.warnings.map((message): Problem => ({
      severity: 'warning',
      type: 'Run',
      message,
      hint: '',
    })),
  ];
}

/** Those of the case, its meshes and the run on show; errors first. */
function useProblems(): Problem[] {
  const { description, error, meshes } = useCase();
  const job = useShownJob();
  const readErrors = [error, ...meshes.map((mesh) => mesh.error)].flatMap((each) => each ?? []);
  const all = [
    ...readErrors.map(fromError),
    ...(description?.problems ?? []).map((each) => ({
      ...each,
      hint: withoutToolAdvice(each.hint),
    })),
    ...(job ? runProblems(job) : []),
  ];
  const distinct = all.filter(
    (problem, index) => all.findIndex((other) => isSame(problem, other)) === index,
  );
  return distinct.toSorted((a, b) => a.severity.localeCompare(b.severity));
}

function isSame(a: Problem, b: Problem): boolean {
  return a.message === b.message && a.line === b.line;
}

export function ProblemsPanel() {
  const problems = useProblems();
  if (problems.length === 0) return <EmptyState icon={CircleCheck} title="No problems found" />;
  return (
    <ul className="column scroll" aria-label="Problems">
      {problems.map(({ severity, message, hint, file, line }, index) => (
        <li key={index}>
          <button
            className="row-button problem selectable"
            disabled={!file?.endsWith('.json')}
            onClick={() => file && attempt(openDocument(file, line))}
          >
            <StatusMark tone={severity} label={severity} />
            <span className="spacer">
              {message} <span className="soft">{hint}</span>
            </span>
            {file && (
              <span className="soft problem-place">
                {line ? `${baseName(file)}:${line}` : baseName(file)}
              </span>
            )}
          </button>
        </li>
      ))}
    </ul>
  );
}

export function ProblemsBadge() {
  const problems = useProblems();
  return (
    problems.length > 0 && (
      <span className={`badge tone-${problems[0].severity}`}>{problems.length}</span>
    )
  );
}
