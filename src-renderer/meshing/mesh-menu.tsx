import { Boxes } from 'lucide-react';
import { Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import { isAvailable, perform, type Action } from '../shell/actions';
import { Button } from '../shell/controls/button';
import { shortcutLabel } from '../shell/shortcuts';
import { useCase } from '../stores/case';
import { MESH_ACTIONS } from './mesh-actions';

export function MeshMenu() {
  // Which actions are available depends on the meshes.
  useCase((state) => state.meshes);
  return (
    <MenuTrigger>
      <Button icon={Boxes}>Mesh</Button>
      <Popover className="popover" offset={4} placement="bottom start">
        <Menu>
          {Object.values<Action>(MESH_ACTIONS).map((action) => (
            <MenuItem
              key={action.title}
              className="menu-item"
              textValue={action.title}
              isDisabled={!isAvailable(action)}
              onAction={() => perform(action)}
            >
              <span className="spacer">{action.title}</span>
              {action.shortcut && <kbd>{shortcutLabel(action)}</kbd>}
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
