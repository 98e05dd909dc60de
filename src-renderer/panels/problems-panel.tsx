import { CircleCheck } from 'lucide-react';
import type { ErrorDescription, JobStatus, Problem } from '../client/types';
import { ProblemList } from '../problems/problem-list';
import { EmptyState } from '../shell/controls/feedback';
import { formatCount } from '../shell/format';
import { useCase } from '../stores/case';
import { useShownJob } from '../stores/results';
import { useCaseProblems, useValidation } from '../stores/validation';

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
  const { error, meshes } = useCase();
  const ofCase = useCaseProblems();
  const job = useShownJob();
  const readErrors = [error, ...meshes.map((mesh) => mesh.error)].flatMap((each) => each ?? []);
  // A run repeats the warnings that its case had.
  const isNew = ({ message }: Problem) => !ofCase.some((known) => message.includes(known.message));
  const all = [
    ...readErrors.map(fromError),
    ...ofCase,
    ...(job ? runProblems(job).filter(isNew) : []),
  ];
  const distinct = all.filter(
    (problem, index) => all.findIndex((other) => isSame(problem, other)) === index,
  );
  return distinct.toSorted((a, b) => a.severity.localeCompare(b.severity));
}

function isSame(a: Problem, b: Problem): boolean {
  return a.message === b.message && a.line === b.line;
}

function ModelSize() {
  const size = useValidation((state) => state.size);
  if (!size) return null;
  const { nodes, elements, dofs, memory_mb } = size;
  const memory = (megabytes: number) =>
    megabytes < 1000 ? `${Math.round(megabytes)} MB` : `${(megabytes / 1024).toFixed(1)} GB`;
  const facts = [
    formatCount(elements, 'element'),
    formatCount(nodes, 'node'),
    dofs !== null && formatCount(dofs, 'DOF'),
    memory_mb !== null && `about ${memory(memory_mb)} of memory`,
  ];
  return <p className="problem-size soft numeric">{facts.filter(Boolean).join(' · ')}</p>;
}

export function ProblemsPanel() {
  const problems = useProblems();
  return (
    <div className="column">
      {problems.length === 0 ? (
        <EmptyState icon={CircleCheck} title="No problems found" />
      ) : (
        <ProblemList label="Problems" problems={problems} />
      )}
      <ModelSize />
    </div>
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
