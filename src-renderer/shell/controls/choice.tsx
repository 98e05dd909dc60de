import { Check, ChevronDown } from 'lucide-react';
import { Button, ListBox, ListBoxItem, Popover, Select, SelectValue } from 'react-aria-components';
import './choice.css';

export interface ChoiceProps<Id extends string | number> {
  label: string;
  value: Id | null;
  options: { id: Id; label: string }[];
  placeholder?: string;
  onChange(id: NoInfer<Id>): void;
}

/** A drop-down list. */
export function Choice<Id extends string | number>(props: ChoiceProps<Id>) {
  const { label, value, options, placeholder, onChange } = props;
  return (
    <Select
      className="choice"
      aria-label={label}
      placeholder={placeholder}
      value={value}
      onChange={(id) => id !== null && onChange(id as Id)}
    >
      <Button className="choice-button">
        <SelectValue className="truncate">
          {({ selectedText, defaultChildren }) => selectedText || defaultChildren}
        </SelectValue>
        <ChevronDown size={13} aria-hidden />
      </Button>
      <Popover className="popover" offset={4}>
        <ListBox items={options}>
          {(option) => (
            <ListBoxItem className="menu-item" textValue={option.label}>
              <Check className="choice-check" size={13} aria-hidden />
              {option.label}
            </ListBoxItem>
          )}
        </ListBox>
      </Popover>
    </Select>
  );
}

export function optionsOf<Id extends string>(labels: Record<Id, string>) {
  return (Object.keys(labels) as Id[]).map((id) => ({ id, label: labels[id] }));
}
