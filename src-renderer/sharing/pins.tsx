import { X } from 'lucide-react';
import { useMemo } from 'react';
import { call } from '../client/call';
import type { Annotation, Surface, Vector3 } from '../client/types';
import { IconButton } from '../shell/controls/button';
import { TextInput } from '../shell/controls/text-input';
import { cameraOf, useCamera } from '../stores/camera';
import { useCase } from '../stores/case';
import { useComparison } from '../stores/comparison';
import { selectResults, useContent, type ResultContent } from '../stores/content';
import { actorName } from '../stores/session-facts';
import { useSharing } from '../stores/sharing';
import { attempt } from '../stores/toasts';
import { useView } from '../stores/view';
import { appearanceOf } from '../viewer/appearance';
import { project } from '../viewer/camera';
import { subtract } from '../viewer/vectors';
import { displacementAt, warpPoint } from '../viewer/warp';
import { reportView } from './report-view';
import './pins.css';

/** Nearer than this to the viewport's top, a label hangs below its point. */
const LABEL_ROOM_PIXELS = 90;

function nearestNode(surfaces: Surface[], point: Vector3) {
  let nearest = { piece: 0, node: 0, distance: Infinity };
  surfaces.forEach(({ positions, origin }, piece) => {
    const [x, y, z] = subtract(point, origin);
    for (let i = 0; i < positions.length; i += 3) {
      const distance =
        (positions[i] - x) ** 2 + (positions[i + 1] - y) ** 2 + (positions[i + 2] - z) ** 2;
      if (distance < nearest.distance) nearest = { piece, node: i / 3, distance };
    }
  });
  return nearest;
}

/** A pin moves with the drawn node that is nearest to it. */
function useDrawnPoint(point: Vector3, results: ResultContent | null): Vector3 {
  useComparison((state) => state.content);
  const factor = useView((view) => (results ? appearanceOf(results, view).warpFactor : 0));
  const pieces = results?.pieces.map((piece) => piece.whole ?? piece) ?? [];
  const surfaces = pieces.map((piece) => piece.surface);
  const geometry = surfaces.map((surface) => surface.geometry_key).join();
  // oxlint-disable-next-line exhaustive-deps -- the key stands for the surfaces
  const { piece, node } = useMemo(() => nearestNode(surfaces, point), [geometry, point]);
  const field = pieces.at(piece)?.displacement;
  return warpPoint(point, field ? displacementAt(field, node) : null, factor);
}

function Pin({ annotation: { id, label, point, actor } }: { annotation: Annotation }) {
  const drawnPoint = useDrawnPoint(point, useContent(selectResults));
  const cameraState = useCamera();
  const [left, top] = project(cameraOf(cameraState), cameraState.size, drawnPoint);
  return (
    <li
      className="pin"
      style={{ left, top }}
      data-actor={actor.kind}
      data-below={top < LABEL_ROOM_PIXELS}
      data-leftward={left > (cameraState.size.width - cameraState.reservedRight) / 2}
    >
      <span className="pin-stem" />
      <span className="pin-dot" />
      <div className="pin-label">
        <p className="selectable">
          <span className="pin-author">{actorName(actor)}</span>
          {label}
        </p>
        <IconButton
          icon={X}
          label={`Remove the pin ${label}`}
          onPress={() => attempt(call('view_annotate', { remove: id }))}
        />
      </div>
    </li>
  );
}

export function Pins() {
  const caseDir = useCase((state) => state.description?.case_dir);
  const annotations = useSharing((state) => state.annotations);
  return (
    <ul aria-label="Pins">
      {annotations
        .filter((annotation) => annotation.case_dir === caseDir)
        .map((annotation) => (
          <Pin key={annotation.id} annotation={annotation} />
        ))}
    </ul>
  );
}

async function pinSelection(label: string) {
  // The service pins the selection that it last heard of.
  await reportView();
  await call('view_annotate', { label });
}

export function PinInput() {
  return (
    <TextInput
      label="Pin a note here"
      placeholder="Pin a note here…"
      value=""
      width="100%"
      onCommit={(label) => label && attempt(pinSelection(label))}
    />
  );
}
