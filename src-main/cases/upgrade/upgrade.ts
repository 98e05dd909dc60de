import { applyEdit } from '../editing/apply-edits';
import type { InspectedCase } from '../inspect-case';
import type { JsonDocument } from '../json-document';
import type { Problem } from '../schema';
import { isMendable, type Finding } from './finding';
import { partsWithoutRoot, pointsInFluidMeshes } from './mesh-rules';
import { findingsOfRule, RULES } from './rules';

type Finder = (document: JsonDocument) => Finding[];

function findersFor(inspected: InspectedCase, document: JsonDocument, version: string | null) {
  const ofParts: Finder = (edited) => partsWithoutRoot(inspected, edited);
  if (!inspected.settings.includes(document)) return [ofParts];
  const rules = RULES.filter(({ kratos }) => kratos === undefined || kratos === version);
  const isMain = document === inspected.parameters;
  const ofRules = rules
    .filter(({ on }) => on !== 'file' || isMain)
    .map(
      (rule): Finder =>
        (edited) =>
          findingsOfRule(rule, edited),
    );
  return [ofParts, ...ofRules];
}

const documentsOf = ({ settings, materials }: InspectedCase) => [...settings, ...materials];

/** All at once, each with its place in the files as they are. */
export function findOutdated(inspected: InspectedCase, version: string | null): Finding[] {
  const inDocuments = documentsOf(inspected).flatMap((document) =>
    findersFor(inspected, document, version)
      .flatMap((find) => find(document))
      .sort((a, b) => a.line - b.line),
  );
  return [...inDocuments, ...pointsInFluidMeshes(inspected)];
}

/** The documents that change. Each rule sees what those before it have left. */
export function upgradedDocuments(inspected: InspectedCase, version: string | null) {
  return documentsOf(inspected).flatMap((before) => {
    let after = before;
    for (const find of findersFor(inspected, before, version)) {
      // Last first, so that a removal shifts no pointer that is still to be used.
      const edits = find(after)
        .toReversed()
        .flatMap((finding) => finding.edits);
      after = edits.reduce(applyEdit, after);
    }
    return after.text === before.text ? [] : [{ before, after }];
  });
}

export const OUTDATED = 'OutdatedSetting';

export function outdatedProblems(inspected: InspectedCase, version: string | null): Problem[] {
  const { case_dir, parameters_file } = inspected;
  const call = { tool: 'upgrade_case', arguments: { case_dir, parameters_file } };
  return findOutdated(inspected, version).map((finding) => {
    const { severity, message, remedy, edits, file, pointer, line } = finding;
    const problem = { severity, type: OUTDATED, message, file, pointer, line };
    if (!isMendable(finding)) return { ...problem, hint: remedy };
    const own = edits.length > 0 ? [{ title: remedy, edits }] : [];
    const fixes = [...own, { title: 'Upgrade the whole case', call }];
    return { ...problem, hint: `${remedy}, or let upgrade_case mend the whole case.`, fixes };
  });
}
