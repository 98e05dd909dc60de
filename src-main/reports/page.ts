import path from 'node:path';
import { html, raw } from 'hono/html';
import { staleWarnings } from '../jobs/staleness';
import { nowSeconds } from '../platform/clock';
import type { CommandContext } from '../platform/command';
import { facts, formatTime, listing, notice, together, type Markup } from './markup';
import { balanceSection } from './sections/balance';
import { actorName, changesSection } from './sections/changes';
import { convergenceSection } from './sections/convergence';
import { extremesSection } from './sections/extremes';
import { figuresSection } from './sections/figures';
import { analysisSection, appendixSection, conditionsSection } from './sections/inputs';
import { materialsSection, provenanceSection } from './sections/inputs';
import { meshSection } from './sections/mesh';
import { modesSection } from './sections/modes';
import { STYLE } from './style';
import { orReason, type Subject } from './subject';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

const VARIANT_REMARK =
  "Its values or its mesh may differ from those in the case's files. This report gives the variant's.";

const SECTIONS: Record<string, (subject: Subject) => Markup | Promise<Markup>> = {
  Analysis: analysisSection,
  Materials: materialsSection,
  Conditions: conditionsSection,
  Mesh: meshSection,
  Convergence: convergenceSection,
  Balance: balanceSection,
  Modes: modesSection,
  Extremes: extremesSection,
  Figures: figuresSection,
  'Versions and hashes': provenanceSection,
  'Who changed what': changesSection,
  'Appendix: input files as run': appendixSection,
};

function freshnessNotice({ run }: Subject): Markup {
  const { stale, changed_inputs } = run.inputs.freshness;
  if (stale === undefined) {
    return notice('warning', 'This run has no record of its inputs.', 'Possibly stale.');
  }
  if (!stale) {
    const held = run.studyId ? 'what the study began from' : 'what was run';
    return notice('ok', `The case's files hold ${held}.`, 'Up to date.');
  }
  const text = `${changed_inputs?.join(', ')} changed after the run began. This report describes the case as it was run.`;
  return notice('error', text, 'Stale.');
}

function verdict(subject: Subject): Markup {
  const { run, warnings, missing } = subject;
  const saidAlready = staleWarnings(run.inputs.freshness);
  const incomplete = [...new Set(missing.map(({ section }) => section))].join(', ');
  return together(
    notice(run.verdict.tone, run.verdict.text, run.verdict.title),
    freshnessNotice(subject),
    !!run.studyId && notice('warning', VARIANT_REMARK, `A variant of study ${run.studyId}.`),
    [...warnings]
      .filter((warning) => !saidAlready.includes(warning))
      .map((warning) => notice('warning', warning, 'Warning.')),
    incomplete !== '' && notice('warning', `${incomplete}. Each says why.`, 'Sections with gaps:'),
    !!run.logTail && listing(run.logTail),
  );
}

/** A printable page that needs no other file, and runs nothing. */
export async function wholePage(name: string, body: Markup): Promise<string> {
  const page = await html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${name}</title>
        ${raw(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <h1>${name}</h1>
        ${body}
      </body>
    </html>`;
  return page.toString();
}

export async function writePage(
  subject: Subject,
  { title, notes }: { title?: string | null; notes?: string | null },
  context: CommandContext,
): Promise<string> {
  const { run } = subject;
  const sections = [];
  for (const [heading, make] of Object.entries(SECTIONS)) {
    context.signal.throwIfAborted();
    context.reportProgress(() => heading);
    const body = await orReason(subject, heading, () => make(subject));
    sections.push(
      html`<section>
        <h2>${heading}</h2>
        ${body}
      </section>`,
    );
  }
  const name = title || `Simulation report: ${path.basename(run.caseDir)}`;
  const identity = facts({
    Case: path.resolve(run.caseDir, run.parametersFile),
    [run.kind === 'job' ? 'Job' : 'Live session']: run.id,
    Started: `${formatTime(run.createdAt)} by ${actorName(run.actor)}`,
    Reported: `${formatTime(nowSeconds())} by ${actorName(context.actor)}`,
  });
  const body = html` <section>
      <h2>Verdict</h2>
      ${verdict(subject)} ${identity}
    </section>
    ${
      notes &&
      html`<section>
        <h2>Notes</h2>
        <pre class="notes">${notes}</pre>
      </section>`
    }
    ${sections}`;
  return wholePage(name, body);
}
