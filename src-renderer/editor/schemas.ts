// Keeps a schema with each open file of the case, as its mesh, solver and Kratos change.
import { call } from '../client/call';
import { joinPath } from '../client/paths';
import { coalesce } from '../client/scheduling';
import { isPipelineFile } from '../pipelines/store';
import { useCase } from '../stores/case';
import { useDocuments } from '../stores/documents';
import { useWorkbench } from '../stores/workbench';
import { mirrorOf } from './models';
import { setSchemas } from './monaco';

let lastSet = '';

const refreshSchemas = coalesce(async () => {
  const { description } = useCase.getState();
  if (!description || useWorkbench.getState().kratos?.state !== 'ready') return;
  const { case_dir, parameters_file, materials, json_files } = description;
  const isMaterials = (path: string, text: string) =>
    path !== joinPath(case_dir, parameters_file) &&
    (materials.some(({ file }) => file === path) || text.includes('"properties"'));
  const open = useDocuments.getState().documents.filter(({ path }) => json_files.includes(path));
  const schemas = await Promise.all(
    open.map(async (document) => {
      const model = mirrorOf(document).model.uri.toString();
      const file = isMaterials(document.path, document.text) ? 'materials' : 'parameters';
      // Without a schema the editor still edits, and Problems says what is wrong with the case.
      const reply = await call('get_case_schema', { case_dir, parameters_file, file }).catch(
        () => null,
      );
      return { uri: `${model}.schema`, fileMatch: [model], schema: reply?.schema ?? {} };
    }),
  );
  for (const document of useDocuments.getState().documents) {
    if (!isPipelineFile(document.path)) continue;
    const model = mirrorOf(document).model.uri.toString();
    const reply = await call('get_pipeline_schema', {}).catch(() => null);
    // Under the name that the file's own $schema gives, which Monaco would try to fetch.
    const uri = new URL('pipeline.schema.json', model).href;
    schemas.push({ uri, fileMatch: [model], schema: reply?.schema ?? {} });
  }
  // Setting them restarts Monaco's worker, which would close an open list of suggestions.
  const text = JSON.stringify(schemas);
  if (text !== lastSet) setSchemas(schemas);
  lastSet = text;
});

export function followSchemas(): () => void {
  const stops = [
    useCase.subscribe((now, before) => now.description !== before.description && refreshSchemas()),
    useDocuments.subscribe(
      (now, before) => now.activePath !== before.activePath && refreshSchemas(),
    ),
    useWorkbench.subscribe((now, before) => now.kratos !== before.kratos && refreshSchemas()),
  ];
  refreshSchemas();
  return () => stops.forEach((stop) => stop());
}
