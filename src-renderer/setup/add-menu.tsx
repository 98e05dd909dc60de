import type { ReactNode } from 'react';
import { Menu, MenuItem, MenuTrigger, Popover, Separator } from 'react-aria-components';
import { useCase } from '../stores/case';
import { openForm } from '../stores/setup';
import { KIND_FORMS, kindsFor } from './condition-kinds';
import './setup-panel.css';

/** What can be added to the open case. Its child is the button that opens it. */
export function AddMenu({ children }: { children: ReactNode }) {
  const kinds = kindsFor(useCase((state) => state.description));
  if (kinds.length === 0) return null;
  return (
    <MenuTrigger>
      {children}
      <Popover className="popover" offset={4} placement="bottom start">
        <Menu>
          {kinds.map((kind) => (
            <MenuItem
              key={kind}
              className="menu-item"
              onAction={() => openForm({ name: 'condition', kind })}
            >
              {KIND_FORMS[kind].title}
            </MenuItem>
          ))}
          <Separator className="menu-separator" />
          <MenuItem className="menu-item" onAction={() => openForm({ name: 'material' })}>
            Material
          </MenuItem>
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
