// The case's problems as underlines, and their fixes as quick fixes.
import { withoutToolAdvice } from '../client/hints';
import type { Fix, Problem } from '../client/types';
import { applyFix } from '../problems/fixes';
import { attempt } from '../stores/toasts';
import { spanOfPointer } from './json-places';
import { rangeOf } from './models';
import { monaco } from './monaco';

type Model = monaco.editor.ITextModel;

const APPLY_FIX = 'workbench.applyFix';
const underlined = new WeakMap<Model, { range: monaco.Range; problem: Problem }[]>();

function rangeOfProblem(model: Model, { pointer, line }: Problem): monaco.Range | undefined {
  const span = pointer === undefined ? undefined : spanOfPointer(model.getValue(), pointer);
  if (span) return rangeOf(model, span);
  if (!line || line > model.getLineCount()) return undefined;
  const start = model.getLineFirstNonWhitespaceColumn(line);
  return new monaco.Range(line, start, line, model.getLineMaxColumn(line));
}

export function underlineProblems(model: Model, problems: Problem[]) {
  const placed = problems.flatMap((problem) => {
    const range = rangeOfProblem(model, problem);
    return range ? { range, problem } : [];
  });
  underlined.set(model, placed);
  // Monaco underlines broken JSON itself.
  const markers = placed
    .filter(({ problem }) => problem.type !== 'InvalidJson')
    .map(({ range, problem }) => ({
      ...range.toJSON(),
      severity: monaco.MarkerSeverity[problem.severity === 'error' ? 'Error' : 'Warning'],
      message: `${problem.message} ${withoutToolAdvice(problem.hint)}`,
    }));
  monaco.editor.setModelMarkers(model, 'workbench', markers);
}

monaco.editor.registerCommand(APPLY_FIX, (_services, fix: Fix) => {
  attempt(applyFix(fix, { fromEditor: true }));
});

monaco.languages.registerCodeActionProvider('json', {
  provideCodeActions(model, { startLineNumber, endLineNumber }) {
    const actions = (underlined.get(model) ?? [])
      .filter(
        ({ range }) =>
          range.startLineNumber <= endLineNumber && range.endLineNumber >= startLineNumber,
      )
      .flatMap(({ problem }) => problem.fixes ?? [])
      .map((fix) => ({
        title: fix.title,
        kind: 'quickfix',
        command: { id: APPLY_FIX, title: fix.title, arguments: [fix] },
      }));
    return { actions, dispose() {} };
  },
});
