import { Notice } from '../shell/controls/feedback';
import { Checkbox } from '../shell/controls/fields';

export function ScriptConsent(field: { value: boolean; onChange(isTrusted: boolean): void }) {
  return (
    <>
      <Notice
        tone="warning"
        title="This runs a .geo file, which is a program."
        hint="It runs as you: it can read and write your files, and start other programs."
      />
      <Checkbox label="I trust where this file came from" {...field} />
    </>
  );
}
