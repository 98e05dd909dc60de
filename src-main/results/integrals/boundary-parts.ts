import { WorkbenchError } from '../../platform/errors';
import { alternativesHint } from '../../platform/suggest';
import type { PartFacts } from '../model-facts';
import type { Model } from './model';

function isOnBoundary({ faces }: Model, indices: Uint32Array): boolean {
  return indices.length > 0 && indices.every((face) => face < faces.parents.length);
}

/** The named parts with their faces, or all the parts that lie on the boundary. */
export function partsOnBoundary(model: Model, names: string[] | undefined) {
  if (model.dimension !== (model.isPlane ? 2 : 3)) {
    throw new WorkbenchError('InvalidArguments', 'The cells of this result enclose no fluid.', {
      hint: 'Give a result with surface cells in the xy plane, or with solid cells.',
    });
  }
  const withFaces = (part: PartFacts) => ({ ...part, faces: model.faces.ofPart(part) });
  const all = model.boundaryParts.map(withFaces).filter(({ faces }) => isOnBoundary(model, faces));
  const named = model.partsNamed(names)?.map(withFaces);
  const stray = named?.find(({ faces }) => !isOnBoundary(model, faces));
  if (!stray) return named ?? all;
  throw new WorkbenchError(
    'InvalidArguments',
    `${stray.name} is not made of faces of the boundary.`,
    {
      hint: alternativesHint(
        stray.name,
        all.map(({ name }) => name),
        'parts on the boundary',
      ),
    },
  );
}
