import { baseName } from '../client/paths';
import { TextField } from '../shell/controls/fields';
import { formError } from '../shell/controls/form-dialog';

/** Reads lines of `file -> place in the case`. A file alone keeps its name. */
export function readExternalInputs(text: string): Record<string, string> | undefined {
  const places = new Map<string, string>();
  for (const line of text.split('\n').filter((each) => each.trim())) {
    const [file, place, ...surplus] = line.split('->').map((part) => part.trim());
    if (!file || surplus.length > 0) {
      throw formError(`Cannot read “${line}”.`, 'Write: file -> place in the case.');
    }
    if (places.has(file)) throw formError(`${file} is listed twice.`, 'Remove one of its lines.');
    places.set(file, place || baseName(file));
  }
  return places.size > 0 ? Object.fromEntries(places) : undefined;
}

export function ExternalInputsField(props: { value: string; onChange(text: string): void }) {
  return (
    <TextField
      label="Outside files"
      lines={2}
      placeholder="/data/fine.mdpa -> meshes/wing.mdpa"
      note="One a line: a file, and its place in the copy."
      {...props}
    />
  );
}
