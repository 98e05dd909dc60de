import { useCase } from '../stores/case';
import { partKey } from '../viewer/part-colors';

/** Every part of the open case, by its name in Kratos and by its key in the viewer. */
export function modelParts(): { fullName: string; key: string }[] {
  return useCase.getState().meshes.flatMap(({ path, modelPart, surface }) => {
    const names = ['', ...(surface?.parts.map((part) => part.name) ?? [])];
    return names
      .map((name) => ({
        fullName: [modelPart, name].filter(Boolean).join('.'),
        key: partKey(path, name),
      }))
      .filter(({ fullName }) => fullName !== '');
  });
}
