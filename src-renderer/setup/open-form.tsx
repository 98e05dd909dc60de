import { useCase } from '../stores/case';
import { useSetup } from '../stores/setup';
import { ConditionForm } from './condition-form';
import { MaterialForm } from './material-form';
import { SolverForm } from './solver-form';

export function OpenForm() {
  const { form, serial } = useSetup();
  const description = useCase((state) => state.description);
  if (!form || !description) return null;
  return (
    <div key={serial} className="cover">
      {form.name === 'condition' && (
        <ConditionForm description={description} kind={form.kind} edited={form.edited} />
      )}
      {form.name === 'material' && <MaterialForm description={description} edited={form.edited} />}
      {form.name === 'solver' && <SolverForm description={description} />}
    </div>
  );
}
