import type { Action } from '../shell/actions';
import { hasCase } from '../stores/case';
import { showDialog, showPanel } from '../stores/layout';
import { shownSession } from '../stores/results';
import { canEvaluate } from './terms';

function canOptimize(): boolean {
  const session = shownSession();
  return session !== undefined && canEvaluate(session);
}

export const DESIGN_ACTIONS = {
  showDesign: {
    title: 'Show the design panel',
    isAvailable: hasCase,
    run: () => showPanel('design'),
  },
  addInput: { title: 'Add an input…', isAvailable: hasCase, run: () => showDialog('add-input') },
  addOutput: { title: 'Add an output…', isAvailable: hasCase, run: () => showDialog('add-output') },
  optimize: { title: 'Optimise…', isAvailable: canOptimize, run: () => showDialog('optimize') },
} satisfies Record<string, Action>;
