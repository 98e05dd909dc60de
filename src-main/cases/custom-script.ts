import { readdir } from 'node:fs/promises';
import path from 'node:path';
import type { PathPolicy } from '../platform/paths';
import { readTextFile } from '../platform/text-file';
import type { AnalysisEntry } from './analysis-entry';

const SCRIPT_NAME = /^main_?kratos.*\.py$/i;

// Every line of the scripts that GiD and the Kratos examples generate, with spaces removed.
// One line of any other kind makes a script custom: a needless warning costs less than none.
const STOCK_LINES = [
  /^from__future__import[\w,]+$/,
  /^import(sys|time|importlib|os|KratosMultiphysics(\.\w+Application)?)(as\w+)?$/,
  /^fromKratosMultiphysics(\.\w+Application)?import\*$/,
  /^if__name__==["']__main__["']:$/,
  /^withopen\(["'][^"']+\.json["'](,["']r["'])?\)as\w+:$/,
  /^\w+=(\w+\.)?(Parameters\(\w+\.read\(\)\)|Model\(\))$/,
  /^\w+=\w+\((\w+,)?\w*model,\w*parameters\)$/i,
  /^\w+(\(\w*model,\w*parameters\))?\.Run\(\)$/i,
  /^analysis_stage_(module|class)(_name)?=.*\b(analysis_stage|importlib)/,
  // The wrapper that flushes the output.
  /^(defCreateAnalysisStageWithFlushInstance|class\w+WithFlush)\([\w,]+\):$/,
  /^def(__init__\(self,[\w,=.]+\)|(Initialize|FinalizeSolutionStep)\(self\)):$/,
  /^super\([\w,]*\)\.(__init__|Initialize|FinalizeSolutionStep)\([\w,]*\)$/,
  /^(self\.(flush_frequency|last_flush)|now)=(flush_frequency|now|time\.time\(\))$/,
  /^if(self\.parallel_type=="OpenMP"|now-self\.last_flush>self\.flush_frequency):$/,
  /^(sys\.stdout\.flush\(\)|return\w+WithFlush\([\w,]+\))$/,
];

export function isStockScript(source: string, entry?: AnalysisEntry): boolean {
  const ownImport = entry && 'module' in entry && `from${entry.module}import${entry.class_name}`;
  return source
    .replace(/("""|''')[^]*?\1/g, '')
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/#.*|\s/g, ''))
    .every((line) => !line || line === ownImport || STOCK_LINES.some((stock) => stock.test(line)));
}

/** The case's main script, if it does more than hand the parameters to the stock analysis. */
export async function findCustomScript(folder: string, paths: PathPolicy, entry?: AnalysisEntry) {
  for (const name of (await readdir(folder)).filter((file) => SCRIPT_NAME.test(file)).sort()) {
    const file = path.join(folder, name);
    if (!paths.allows(file)) continue;
    const source = await readTextFile(file).catch(() => undefined);
    if (source === undefined || !isStockScript(source, entry)) return name;
  }
  return null;
}
