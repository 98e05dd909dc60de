import { ToggleButton, ToggleButtonGroup } from 'react-aria-components';
import './segments.css';

interface SegmentsProps<Id extends string> {
  label: string;
  value: Id;
  options: { id: Id; label: string; isDisabled?: boolean }[];
  onChange(id: NoInfer<Id>): void;
}

/** A choice among a few options that all stay in sight. */
export function Segments<Id extends string>({
  label,
  value,
  options,
  onChange,
}: SegmentsProps<Id>) {
  return (
    <ToggleButtonGroup className="segments" aria-label={label} selectedKeys={[value]}>
      {options.map(({ id, label: text, isDisabled }) => (
        <ToggleButton key={id} id={id} isDisabled={isDisabled} onPress={() => onChange(id)}>
          {text}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}
