import type { z } from 'zod';
import { JsonDocument } from '../cases/json-document';
import { WorkbenchError } from '../platform/errors';
import { toPointer, valueAt, type JsonPath } from '../platform/json';
import { alternativesHint } from '../platform/suggest';
import { checkResponses } from '../studies/responses/measure';
import { definitionSchema, isSolver, MAX_STAGES, SCHEMA_FILE } from './definition';
import type { CaseSource, Check, Definition, SolverStage } from './definition';
import { linksOf, sortStages } from './graph';

type Refuse = (at: JsonPath, problem: string, hint: string) => WorkbenchError;

/** Of a union's alternatives, the one that comes nearest is the one that was meant. */
function innermost(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  const alternatives = issue.code === 'invalid_union' ? issue.errors : [];
  const isOfItsKind = (issues: z.core.$ZodIssue[]) =>
    issues.every(({ path }) => path[0] !== 'kind');
  const [nearest] = alternatives.filter(isOfItsKind).toSorted((a, b) => a.length - b.length);
  const inner = issue.code === 'invalid_key' ? issue.issues[0] : nearest && mostTelling(nearest);
  return inner ? { ...inner, path: [...issue.path, ...inner.path] } : issue;
}

/** A misspelt key explains the missing one. */
function mostTelling(issues: z.core.$ZodIssue[]): z.core.$ZodIssue {
  return innermost(issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]);
}

function readShape(document: JsonDocument, refuse: Refuse): Definition {
  const { data, error } = definitionSchema.safeParse(document.value);
  if (data) return data;
  const issue = mostTelling(error.issues);
  const at = issue.path as JsonPath;
  const hint = `get_pipeline_schema, or ${SCHEMA_FILE}, has every key.`;
  if (issue.code === 'unrecognized_keys') {
    throw refuse([...at, issue.keys[0]], `"${issue.keys[0]}" is no key that belongs here`, hint);
  }
  const isMissing = valueAt(document.value, at) === undefined;
  throw refuse(at, `${toPointer(at)}${isMissing ? ' is missing' : `: ${issue.message}`}`, hint);
}

function checkLinks({ stages }: Definition, refuse: Refuse): void {
  const names = Object.keys(stages);
  if (names.length === 0 || names.length > MAX_STAGES) {
    throw refuse(['stages'], `there are ${names.length} stages`, `Give 1 to ${MAX_STAGES}.`);
  }
  for (const [owner, stage] of Object.entries(stages)) {
    for (const { name, at, kinds } of linksOf(stage)) {
      const place = ['stages', owner, ...at];
      if (!names.includes(name)) {
        const problem = `stage "${owner}" names the unknown stage "${name}"`;
        throw refuse(place, problem, alternativesHint(name, names, 'stages'));
      }
      if (kinds && !kinds.includes(stages[name].kind)) {
        const problem = `"${name}" is a ${stages[name].kind} stage`;
        throw refuse(place, problem, `Name a ${kinds.join(' or ')} stage.`);
      }
    }
  }
  const { cycle } = sortStages(stages);
  if (!cycle) return;
  const problem = `the stages form a cycle: ${cycle.join(' → ')}`;
  throw refuse(['stages', cycle[0]], problem, 'Each needs the next. Remove one of these needs.');
}

function checkCase(source: CaseSource | undefined, refuse: Refuse): void {
  if (!source) return;
  const { dir, parameters_file, preset, overrides } = source;
  if (preset === undefined ? !overrides : !dir && !parameters_file) return;
  const hint = 'Give dir with any parameters_file, or preset with any overrides.';
  throw refuse(['case'], 'case mixes a folder and a preset', hint);
}

function checkCheck(check: Check, source: SolverStage, refuse: Refuse): void {
  const { response, of, variant, min, max, equals, rtol, atol } = check;
  const names = source.responses.map(({ name }) => name);
  if (!names.includes(response)) {
    const problem = `stage "${check.stage}" has no response "${response}"`;
    throw refuse(['response'], problem, alternativesHint(response, names, 'responses'));
  }
  if ((min ?? max ?? equals) === undefined) {
    throw refuse([], 'this check has no limit', 'Give min, max or equals.');
  }
  if ((equals === undefined) !== ((rtol ?? atol) === undefined)) {
    throw refuse([], 'equals and a tolerance go together', 'Give equals with rtol or atol.');
  }
  if ((min ?? -Infinity) > (max ?? Infinity)) {
    throw refuse(['min'], 'min is above max', 'Swap them.');
  }
  if (of === 'value' || of === 'abs') return;
  if (source.kind !== 'sweep' || source.specification.kind !== 'mesh' || variant !== 'all') {
    const hint = 'Name a sweep whose specification has the kind "mesh", and no variant.';
    throw refuse(['of'], `only a whole mesh study has "${of}"`, hint);
  }
}

function checkStages({ stages }: Definition, refuse: Refuse): void {
  for (const [name, stage] of Object.entries(stages)) {
    const within =
      (...base: JsonPath): Refuse =>
      (at, ...rest) =>
        refuse(['stages', name, ...base, ...at], ...rest);
    if (stage.kind === 'mesh' && !stage.structured === !stage.gmsh) {
      throw within()([], `stage "${name}" must make one mesh`, 'Give either structured or gmsh.');
    }
    for (const [index, check] of stage.kind === 'gate' ? stage.checks.entries() : []) {
      const source = stages[check.stage];
      if (isSolver(source)) checkCheck(check, source, within('checks', index));
    }
    if (!isSolver(stage)) continue;
    checkCase(stage.case, within());
    try {
      checkResponses(stage.responses);
    } catch (error) {
      if (!(error instanceof WorkbenchError)) throw error;
      throw within()(['responses'], error.message.replace(/\.$/, ''), error.hint);
    }
  }
}

/** Refuses, with its line, all that can be told wrong from the file alone. */
export function parsePipeline(file: string, text: string): Definition {
  const document = new JsonDocument(file, text);
  const invalid = (line: number, problem: string, hint: string) =>
    new WorkbenchError('InvalidPipeline', `${file}, line ${line}: ${problem}.`, {
      hint,
      details: { file, line },
    });
  const refuse: Refuse = (at, ...rest) => invalid(document.place(at).line, ...rest);
  const [repeated] = document.repeatedKeys();
  if (repeated) {
    throw invalid(repeated.line, `"${repeated.key}" is given twice`, 'Rename or remove one.');
  }
  const definition = readShape(document, refuse);
  checkLinks(definition, refuse);
  checkCase(definition.case, refuse);
  checkStages(definition, refuse);
  return definition;
}
