import { Box, Grid3x3, Maximize } from 'lucide-react';
import { Button } from 'react-aria-components';
import { ActionButton } from '../shell/action-button';
import { ACTIONS, perform } from '../shell/actions';
import { useContent } from '../stores/content';
import { useView } from '../stores/view';
import { showsEdges } from './appearance';

const AXIS_VIEWS = { X: ACTIONS.viewX, Y: ACTIONS.viewY, Z: ACTIONS.viewZ };

export function ViewTools() {
  const content = useContent((state) => state.content);
  const chosenEdges = useView((view) => view.showsEdges);
  return (
    <div className="viewer-card view-tools">
      <ActionButton id="toggleEdges" icon={Grid3x3} isSelected={showsEdges(content, chosenEdges)} />
      {Object.entries(AXIS_VIEWS).map(([axis, action]) => (
        <Button
          key={axis}
          className="button quiet axis-button"
          aria-label={action.title}
          onPress={() => perform(action)}
        >
          {axis}
        </Button>
      ))}
      <ActionButton id="viewIsometric" icon={Box} />
      <ActionButton id="fit" icon={Maximize} />
    </div>
  );
}
