// What a run can be asked about the case's outputs.
import { useQuery } from '../client/use-query';
import {
  Checkbox,
  ChoiceField,
  fieldsOf,
  NumberField,
  optionalNumber,
  Row,
} from '../shell/controls/fields';
import { formError } from '../shell/controls/form-dialog';
import { openCase } from './declare';

export interface DesignRequest {
  /** Empty for a run on the mesh as it is. */
  adapted: string;
  percent: number;
  maxDofs: number;
  of: string[];
  wrt: string[];
}

export const PLAIN_RUN: DesignRequest = { adapted: '', percent: 1, maxDofs: NaN, of: [], wrt: [] };

export function designArguments({ adapted, percent, maxDofs, of, wrt }: DesignRequest) {
  if (adapted && percent >= 100) throw formError('The tolerance must be below 100 %.');
  const accuracy = {
    adapt_output: adapted,
    adapt_tolerance: percent / 100,
    adapt_max_dofs: optionalNumber(maxDofs),
  };
  return {
    ...(adapted ? accuracy : {}),
    of: of.length > 0 ? of : undefined,
    wrt: of.length > 0 && wrt.length > 0 ? wrt : undefined,
  };
}

interface TicksProps {
  label: string;
  names: string[];
  value: string[];
  onChange(value: string[]): void;
}

function Ticks({ label, names, value, onChange }: TicksProps) {
  const toggle = (name: string, isOn: boolean) =>
    onChange(names.filter((each) => (each === name ? isOn : value.includes(each))));
  return (
    <Row label={label}>
      <div className="design-ticks" role="group" aria-label={label}>
        {names.map((name) => (
          <Checkbox
            key={name}
            label={name}
            value={value.includes(name)}
            onChange={(isOn) => toggle(name, isOn)}
          />
        ))}
      </div>
    </Row>
  );
}

export function DesignFields(props: { value: DesignRequest; onChange(to: DesignRequest): void }) {
  const { value, onChange } = props;
  const { data } = useQuery('case_declare', openCase());
  if (!data) return null;
  const outputs = Object.keys(data.outputs).filter((key) => data.outputs[key].kind !== 'f_surface');
  // A shape gradient is drawn from a session.
  const inputs = Object.keys(data.inputs).filter((key) => data.inputs[key].kind !== 'x_surface');
  if (outputs.length === 0) {
    return (
      <Row label="Accuracy">
        <span className="soft">To run to an accuracy, add an output in the Design panel.</span>
      </Row>
    );
  }
  const field = fieldsOf(value, onChange);
  return (
    <>
      <hr />
      <Row label="Accuracy">
        <Checkbox
          label="Run to an accuracy, refining the mesh"
          value={value.adapted !== ''}
          onChange={(isOn) => onChange({ ...value, adapted: isOn ? outputs[0] : '' })}
        />
      </Row>
      {value.adapted && (
        <>
          <ChoiceField
            label="Of the output"
            options={outputs.map((id) => ({ id, label: id }))}
            {...field('adapted')}
          />
          <NumberField label="Tolerance" rule="positive" unit="%" {...field('percent')} />
          <NumberField
            label="Unknowns"
            rule="count"
            placeholder="Automatic"
            unit="At most"
            {...field('maxDofs')}
          />
        </>
      )}
      <Ticks label="Report" names={outputs} {...field('of')} />
      {value.of.length > 0 && inputs.length > 0 && (
        <Ticks label="Differentiate by" names={inputs} {...field('wrt')} />
      )}
    </>
  );
}
