import { useState } from 'react';
import type { SessionStatus } from '../client/types';
import { Button } from '../shell/controls/button';
import { Choice, optionsOf } from '../shell/controls/choice';
import { EmptyState } from '../shell/controls/feedback';
import { computeGradients, drawShapeGradient, type GradientOptions } from './requests';
import { SensitivityChart } from './sensitivity-chart';
import { useDesign } from './store';
import { canEvaluate, namedOptions, scalarsOf, termsOf } from './terms';

const WAYS = { adjoint: 'Adjoint', checked: 'Checked', differences: 'Finite differences' };
const OPTIONS: Record<keyof typeof WAYS, GradientOptions> = {
  adjoint: {},
  checked: { check: true },
  differences: { method: 'finite_differences' },
};

export function Sensitivities({ session }: { session: SessionStatus }) {
  const chosen = useDesign((state) => state.output);
  const isWorking = useDesign((state) => state.work !== null);
  const [way, setWay] = useState<keyof typeof WAYS>('adjoint');
  const { gradients, evaluation } = session.design;
  // Those of the solve stand below the panel already.
  const warnings = gradients?.warnings.filter((each) => !evaluation?.warnings.includes(each)) ?? [];
  const outputs = scalarsOf(session.interface.outputs);
  const inputs = scalarsOf(session.interface.inputs);
  const shapes = termsOf(session.interface.inputs).filter(({ nodes }) => nodes !== null);
  const known = outputs.filter(({ name }) => gradients?.derivatives[name]);
  const output = outputs.find(({ name }) => name === chosen) ?? known.at(0) ?? outputs.at(0);
  if (!output || inputs.length + shapes.length === 0) {
    return <EmptyState title="Sensitivities need an input and an output." />;
  }
  const state = {
    isDisabled: !canEvaluate(session) || output.value === null,
    isPending: isWorking,
  };
  return (
    <>
      <div className="design-tools">
        <Choice
          label="Sensitivities of"
          value={output.name}
          options={namedOptions(outputs)}
          onChange={(name) => useDesign.setState({ output: name })}
        />
        {inputs.length > 0 && (
          <>
            <Choice label="Method" value={way} options={optionsOf(WAYS)} onChange={setWay} />
            <Button {...state} onPress={() => computeGradients(OPTIONS[way])}>
              Compute
            </Button>
          </>
        )}
        {shapes.map(({ name }) => (
          <Button key={name} {...state} onPress={() => drawShapeGradient(output.name, name)}>
            {shapes.length > 1 ? `Draw ${name}` : 'On the shape'}
          </Button>
        ))}
      </div>
      <div className="fill scroll" tabIndex={0}>
        {gradients && known.includes(output) ? (
          <SensitivityChart
            output={output}
            inputs={inputs}
            gradients={{ ...gradients, warnings }}
          />
        ) : (
          <p className="design-notes soft">
            Compute shows which input moves {output.name} most, at the present values.
          </p>
        )}
      </div>
    </>
  );
}
