// Only the parts of Monaco that editing JSON needs.
import * as monaco from 'monaco-editor/editor';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codeAction/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/contextmenu/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/folding/register';
import 'monaco-editor/features/format/register';
import 'monaco-editor/features/gotoError/register';
import 'monaco-editor/features/gotoLine/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/snippet/register';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/features/wordOperations/register';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import JsonWorker from 'monaco-editor/languages/features/json/json.worker?worker';
import {
  jsonDefaults,
  type DiagnosticsOptions,
} from 'monaco-editor/languages/features/json/register';

globalThis.MonacoEnvironment = {
  getWorker: (_id, label) => (label === 'json' ? new JsonWorker() : new EditorWorker()),
};

/** Schemas only complete and explain: the service's validation does the underlining. */
export function setSchemas(schemas: DiagnosticsOptions['schemas']) {
  jsonDefaults.setDiagnosticsOptions({
    validate: true,
    // Kratos takes comments in JSON, but not trailing commas.
    allowComments: true,
    comments: 'ignore',
    trailingCommas: 'error',
    enableSchemaRequest: false,
    schemaValidation: 'ignore',
    schemas,
  });
}

setSchemas([]);

for (const [name, base, background] of [
  ['light', 'vs', '#ffffff'],
  ['dark', 'vs-dark', '#191c21'],
] as const) {
  const colors = { 'editor.background': background };
  monaco.editor.defineTheme(`workbench-${name}`, { base, inherit: true, rules: [], colors });
}

// Monaco measures its font once, perhaps before the bundled one has arrived.
void document.fonts.load('13px "JetBrains Mono Variable"').then(monaco.editor.remeasureFonts);

export { monaco };
