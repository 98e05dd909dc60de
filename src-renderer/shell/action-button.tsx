import type { LucideIcon } from 'lucide-react';
import { ACTIONS, perform, type ActionId } from './actions';
import { IconButton } from './controls/button';
import { shortcutLabel } from './shortcuts';

interface ActionButtonProps {
  id: ActionId;
  icon: LucideIcon;
  isSelected?: boolean;
  isDisabled?: boolean;
}

/** A toolbar button that takes its name and shortcut from an action. */
export function ActionButton({ id, ...props }: ActionButtonProps) {
  const action = ACTIONS[id];
  return (
    <IconButton
      label={action.title}
      shortcut={shortcutLabel(action)}
      onPress={() => perform(action)}
      {...props}
    />
  );
}
