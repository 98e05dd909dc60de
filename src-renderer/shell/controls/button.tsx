import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, ToggleButton, Tooltip, TooltipTrigger } from 'react-aria-components';
import './button.css';

interface ButtonProps {
  icon?: LucideIcon;
  variant?: 'primary' | 'plain' | 'quiet';
  isDisabled?: boolean;
  /** Takes no press, but keeps the focus. */
  isPending?: boolean;
  type?: 'submit';
  autoFocus?: boolean;
  /** Absent on one that opens a popover or submits a form. */
  onPress?(): void;
  children: ReactNode;
}

// The library's own pending state announces the button by its id, which a closed dialog has lost.
const PENDING = { 'aria-disabled': true, type: 'button', onPress: undefined } as const;

export function Button({
  icon: Icon,
  variant = 'plain',
  isPending,
  children,
  ...props
}: ButtonProps) {
  return (
    <AriaButton className={`button ${variant}`} {...props} {...(isPending && PENDING)}>
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </AriaButton>
  );
}

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
  /** Makes it a toggle. */
  isSelected?: boolean;
  isDisabled?: boolean;
  /** Absent on one that opens a menu. */
  onPress?(): void;
}

export function IconButton({ icon: Icon, label, shortcut, isSelected, ...props }: IconButtonProps) {
  const shared = { ...props, className: 'icon-button', 'aria-label': label };
  const icon = <Icon size={15} aria-hidden />;
  return (
    <TooltipTrigger delay={500} closeDelay={0}>
      {isSelected === undefined ? (
        <AriaButton {...shared}>{icon}</AriaButton>
      ) : (
        <ToggleButton {...shared} isSelected={isSelected}>
          {icon}
        </ToggleButton>
      )}
      <Tooltip className="tooltip" offset={6} placement="bottom">
        {label}
        {shortcut && <kbd>{shortcut}</kbd>}
      </Tooltip>
    </TooltipTrigger>
  );
}
