import { writeFile } from 'node:fs/promises';
import { z } from 'zod';
import { defineCommand } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import { diffTexts } from '../../platform/text-diff';
import type { Cases } from '../cases';
import { caseArguments } from '../commands';
import { isMendable } from './finding';
import { findOutdated, upgradedDocuments } from './upgrade';

const findingSchema = z.object({
  rule: z.string(),
  message: z.string(),
  remedy: z.string(),
  file: z.string(),
  pointer: z.string(),
  line: z.number(),
});

export function upgradeCommand(cases: Cases) {
  return defineCommand({
    name: 'upgrade_case',
    description:
      'Mend the renamed and retired settings of a case from an older Kratos, as one undoable edit. It never changes the physics.',
    toolset: 'cases',
    effect: 'write',
    approval: 'diff',
    input: z.object({
      ...caseArguments,
      dry_run: z.boolean().default(false).describe('Only tell what would change'),
    }),
    output: z.object({
      case_dir: z.string(),
      dry_run: z.boolean(),
      mended: z.array(findingSchema),
      not_mended: z.array(findingSchema),
      diffs: z.array(z.object({ path: z.string(), diff: z.string() })),
      written: z.array(z.string()),
    }),
    paths: ['case_dir'],
    async handler({ dry_run, ...given }, { actor }) {
      const { files, compute, kratos, paths } = cases.services;
      const location = await cases.locate(given, actor, 'write');
      // Marks the files as read, so that a change from now on refuses the write.
      await cases.describe(location, actor);
      const inspected = await cases.inspect(location);
      const unread = inspected.problems.find(({ type }) => type === 'InvalidJson');
      if (unread) throw new WorkbenchError(unread.type, unread.message, unread);

      const findings = findOutdated(inspected, kratos.status.version);
      const documents = upgradedDocuments(inspected, kratos.status.version);
      const meshes = findings.flatMap(({ mesh }) => mesh ?? []);
      const targets = [...documents.map(({ after }) => after.file), ...meshes];
      if (!dry_run && targets.length > 0) {
        await files.writeAll(
          actor,
          targets.map((file) => paths.resolve(file)),
          async (drafts) => {
            for (const [index, file] of targets.entries()) {
              const draft = drafts[index];
              const request = { source: file, file, draft, options: {} };
              if (index < documents.length) await writeFile(draft, documents[index].after.text);
              else await compute.run('dropPointConditions', request);
            }
          },
        );
      }

      const missing = inspected.problems.filter(({ type }) => /^(Missing|Custom)/.test(type));
      const place = { file: inspected.parameters?.file ?? '', pointer: '', line: 1 };
      const others = missing.map(({ type, message, hint }) => {
        return { rule: type, message, remedy: hint, ...place };
      });
      const unmended = findings.filter((finding) => !isMendable(finding));
      return {
        case_dir: location.case_dir,
        dry_run,
        mended: findings.filter(isMendable).map((finding) => findingSchema.parse(finding)),
        not_mended: [...unmended, ...others].map((finding) => findingSchema.parse(finding)),
        diffs: [
          ...documents.map(({ before, after }) => ({
            path: after.file,
            diff: diffTexts(before.text, after.text) ?? '@@ Too large to compare @@',
          })),
          ...meshes.map((path) => ({ path, diff: '@@ Its point conditions are removed @@' })),
        ],
        written: dry_run ? [] : targets,
      };
    },
  });
}
