import {
  Box,
  CircleDot,
  Layers,
  Minus,
  MousePointer2,
  MousePointerClick,
  Shapes,
  Square,
  SquareDashed,
  WandSparkles,
} from 'lucide-react';
import { ActionButton } from '../shell/action-button';
import { TextInput } from '../shell/controls/text-input';
import { isNumber } from '../shell/controls/number-input';
import { useCase } from '../stores/case';
import { setPickAngle, usePicking } from '../stores/picking';
import { hasCadFaces, isPlane } from './mesh-facts';

const isAngle = (text: string) => isNumber(text) && Number(text) >= 0 && Number(text) <= 180;

function Methods() {
  const { method, angle, selectsThrough } = usePicking();
  const hasCad = useCase(({ meshes }) => meshes.some(hasCadFaces));
  return (
    <>
      <span className="divider" />
      <ActionButton id="pickSingly" icon={MousePointerClick} isSelected={method === 'single'} />
      <ActionButton id="pickByBox" icon={SquareDashed} isSelected={method === 'box'} />
      <ActionButton id="pickByAngle" icon={WandSparkles} isSelected={method === 'angle'} />
      {hasCad && <ActionButton id="pickCadFace" icon={Shapes} isSelected={method === 'cad_face'} />}
      {method === 'box' && (
        <ActionButton id="toggleThrough" icon={Layers} isSelected={selectsThrough} />
      )}
      {method === 'angle' && (
        <span className="picking-angle soft">
          <TextInput
            label="Feature angle in degrees"
            width={44}
            value={String(angle)}
            accepts={isAngle}
            onCommit={(text) => text !== '' && setPickAngle(Number(text))}
          />
          °
        </span>
      )}
    </>
  );
}

export function PickingTools() {
  const kind = usePicking((state) => state.kind);
  const hasMesh = useCase(({ meshes }) => meshes.length > 0);
  const hasFaces = useCase(({ meshes }) => !meshes.every(isPlane));
  if (!hasMesh) return null;
  return (
    <div className="picking-tools" role="group" aria-label="Selection tools">
      <ActionButton id="pickNothing" icon={MousePointer2} isSelected={kind === null} />
      <ActionButton id="pickNodes" icon={CircleDot} isSelected={kind === 'nodes'} />
      <ActionButton id="pickEdges" icon={Minus} isSelected={kind === 'edges'} />
      {hasFaces && <ActionButton id="pickFaces" icon={Square} isSelected={kind === 'faces'} />}
      <ActionButton id="pickElements" icon={Box} isSelected={kind === 'elements'} />
      {kind && <Methods />}
    </div>
  );
}
