import type { JsonPath } from '../platform/json';
import { isSolver, type Definition, type Stage } from './definition';

type Stages = Definition['stages'];

/** Every place where a stage names another, and the kinds that the other may have. */
export function linksOf(stage: Stage): { name: string; at: JsonPath; kinds?: Stage['kind'][] }[] {
  const links: ReturnType<typeof linksOf> = [];
  if (isSolver(stage) && stage.mesh)
    links.push({ name: stage.mesh, at: ['mesh'], kinds: ['mesh'] });
  for (const [index, check] of stage.kind === 'gate' ? stage.checks.entries() : []) {
    links.push({ name: check.stage, at: ['checks', index, 'stage'], kinds: ['solve', 'sweep'] });
  }
  return [...links, ...stage.needs.map((name, index) => ({ name, at: ['needs', index] }))];
}

export function needsOf(stage: Stage): string[] {
  return [...new Set(linksOf(stage).map(({ name }) => name))];
}

/** The roots and all that they need, each after its needs; or else a cycle among them. */
export function sortStages(stages: Stages, roots = Object.keys(stages)) {
  const order: string[] = [];
  let cycle: string[] | undefined;
  const visit = (name: string, trail: string[]) => {
    if (cycle || order.includes(name)) return;
    if (trail.includes(name)) cycle = [...trail.slice(trail.indexOf(name)), name];
    for (const need of needsOf(stages[name])) visit(need, [...trail, name]);
    order.push(name);
  };
  for (const name of roots) visit(name, []);
  return { order, cycle };
}

/** The stages whose outputs go into this one. The others that it needs only have to succeed. */
export function inputsOf(stages: Stages, stage: Stage): string[] {
  if (stage.kind === 'report') return sortStages(stages, stage.needs).order;
  return needsOf({ ...stage, needs: [] });
}
