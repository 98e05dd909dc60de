// Where a condition or material goes: on what is picked, or on a part.
import { useEffect, useState } from 'react';
import { call } from '../client/call';
import { formError } from '../shell/controls/form-dialog';
import { findPartKey } from '../shell/tree/mesh-nodes';
import { useCase, type CaseMesh } from '../stores/case';
import { selectedPart } from '../stores/parts';
import { clearSelection, settledSelection, usePicking } from '../stores/picking';
import { useView } from '../stores/view';

const SHARED_CONDITIONS = /^\S+ shares conditions with /;

export interface CasePart {
  /** With the root. */
  id: string;
  label: string;
}

function rootOf(mesh: CaseMesh | undefined): string {
  return mesh?.modelPart ?? '';
}

export function partsOf(meshes: CaseMesh[]): CasePart[] {
  return meshes.flatMap((mesh) => {
    const root = rootOf(mesh);
    const prefix = meshes.length > 1 ? `${root}.` : '';
    const parts = (mesh.surface?.parts ?? []).map(({ name }) => ({
      id: `${root}.${name}`,
      label: prefix + name,
    }));
    return [...parts, { id: root, label: meshes.length > 1 ? root : 'Whole model' }];
  });
}

function fullNameOf(path: string, name: string): string {
  return `${rootOf(useCase.getState().meshes.find((mesh) => mesh.path === path))}.${name}`;
}

function partInTree(): string | null {
  const part = selectedPart();
  return part ? fullNameOf(part.path, part.name) : null;
}

function freePartName(wanted: string, taken: string[]): string {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted}_${number}`;
  return name;
}

/** `fallback` holds until the person selects or chooses a part. */
export function usePlace(suggestedName: string, fallback: string | null) {
  const meshes = useCase((state) => state.meshes);
  const picked = usePicking((state) => state.selection);
  const [chosen, setChosen] = useState(partInTree);
  const [typedName, setTypedName] = useState<string | null>(null);
  const part = chosen ?? fallback;
  const taken = meshes.flatMap(({ surface }) => surface?.parts.map(({ name }) => name) ?? []);
  const name = typedName ?? freePartName(suggestedName, taken);

  // A click on the model selects a part.
  useEffect(
    () =>
      useCase.subscribe((now, before) => {
        const clicked = now.selection !== before.selection && partInTree();
        if (clicked) setChosen(clicked);
      }),
    [],
  );
  const highlightedPart = picked ? null : (findPartKey(meshes, part) ?? null);
  useEffect(() => useView.setState({ highlightedPart }), [highlightedPart]);

  function choose(id: string) {
    clearSelection();
    setChosen(id);
  }

  /** What is picked becomes a part, on which the form stays if the rest of its work fails. */
  async function resolve(): Promise<{ part: string; warnings: string[] }> {
    const selection = await settledSelection();
    if (!selection) {
      if (part === null) throw formError('Choose a part, or pick in the model.');
      return { part, warnings: [] };
    }
    const { path, kind, picks } = selection;
    const input = { path, kind, picks, name: name.trim() };
    const made = fullNameOf(path, input.name);
    const { warnings } = await call('mdpa_create_part_from_selection', input);
    choose(made);
    setTypedName(null);
    // Any face of a CAD part is in other parts too. Adding a load warns if one of them is loaded.
    return { part: made, warnings: warnings.filter((text) => !SHARED_CONDITIONS.test(text)) };
  }

  return { parts: partsOf(meshes), picked, part, choose, name, setName: setTypedName, resolve };
}

export type Place = ReturnType<typeof usePlace>;
