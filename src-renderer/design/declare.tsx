// What the forms for inputs and outputs share.
import { X } from 'lucide-react';
import { useState } from 'react';
import { call } from '../client/call';
import type { Input } from '../client/types';
import { saveChange } from '../setup/save-change';
import { IconButton } from '../shell/controls/button';
import { formError } from '../shell/controls/form-dialog';
import { useCase } from '../stores/case';
import { closeDialog, showPanel } from '../stores/layout';
import { attempt } from '../stores/toasts';

export type Side = 'inputs' | 'outputs';
type Changes = Pick<Input<'case_declare'>, Side>;

export function openCase() {
  const { description } = useCase.getState();
  return { case_dir: description?.case_dir, parameters_file: description?.parameters_file };
}

async function declare(message: string, changes: Changes) {
  await saveChange(message, () => call('case_declare', { ...openCase(), ...changes }));
}

export async function addDeclaration(name: string, changes: Changes) {
  // With no changes, the command only lists what the case declares.
  const { inputs, outputs } = await call('case_declare', openCase());
  if (Object.hasOwn({ ...inputs, ...outputs }, name)) {
    throw formError(`The name ${name} is taken.`, 'Choose another, or remove that one first.');
  }
  await declare(`Added ${name}.`, changes);
  showPanel('design');
  closeDialog();
}

/** The name follows the choices of the form until the person types one. */
export function useName(suggested: string) {
  const [typed, setTyped] = useState<string | null>(null);
  const fitting = suggested.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '_');
  return { value: typed ?? fitting, onChange: setTyped };
}

export function shortPart(part: string): string {
  return part.slice(part.indexOf('.') + 1);
}

export function RemoveButton({ side, name }: { side: Side; name: string }) {
  const remove = () => attempt(declare(`Removed ${name}.`, { [side]: { [name]: null } }));
  return <IconButton icon={X} label={`Remove ${name}`} onPress={remove} />;
}
