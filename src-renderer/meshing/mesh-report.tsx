import { withoutToolAdvice } from '../client/hints';
import type { InspectedMesh, MeshSummary } from '../client/types';
import { Notice } from '../shell/controls/feedback';
import { Row } from '../shell/controls/fields';
import { formatCount, formatNumber } from '../shell/format';
import { formatSize, SYSTEM_LENGTHS } from './lengths';

const MOST_NAMES = 12;
const LINEAR_SOLID_TETRAHEDRON =
  /^(SmallDisplacement|TotalLagrangian|UpdatedLagrangian)Element3D4N$/;

export function formatNames(names: string[]): string {
  const shown = names.slice(0, MOST_NAMES).join(', ');
  return names.length > MOST_NAMES ? `${shown} and ${names.length - MOST_NAMES} more` : shown;
}

export function formatCounts({ num_elements, num_nodes }: MeshSummary): string {
  return `${formatCount(num_elements, 'element')}, ${formatCount(num_nodes, 'node')}`;
}

export function formatOrder(order: number): string {
  return order === 1 ? 'linear' : 'quadratic';
}

function formatTypes(counts: Record<string, number>): string {
  const types = Object.entries(counts).map(([name, n]) => `${n.toLocaleString('en-US')} ${name}`);
  return types.join(', ') || 'None';
}

function formatQuality({ min, mean, max_aspect_ratio, invalid }: InspectedMesh['quality']): string {
  if (min === null || mean === null) return 'Not measured';
  const facts = [`Scaled Jacobian ${formatNumber(min, 2)} at worst, ${formatNumber(mean, 2)} mean`];
  if (max_aspect_ratio !== null) facts.push(`aspect up to ${formatNumber(max_aspect_ratio, 2)}`);
  if (invalid > 0) facts.push(formatCount(invalid, 'unusable element'));
  return facts.join(' · ');
}

export function Findings({ tone, texts }: { tone: 'warning' | 'error'; texts: string[] }) {
  return [...new Set(texts)].map((text) => (
    <Notice key={text} tone={tone} title="" hint={withoutToolAdvice(text)} />
  ));
}

/** A stored mesh: its counts, groups and quality, and what its import repaired. */
export function MeshReport({ mesh }: { mesh: InspectedMesh }) {
  const { summary, groups, units, problems } = mesh;
  const errors = problems.filter(({ severity }) => severity === 'error');
  const warnings = mesh.warnings.filter((text) => !errors.some((e) => text.includes(e.message)));
  const isStiff = Object.keys(summary.elements_by_type).some((name) =>
    LINEAR_SOLID_TETRAHEDRON.test(name),
  );
  return (
    <section className="form-fields selectable" aria-label="Mesh report">
      <Row label="Stored as">{mesh.name}</Row>
      <Row label="Mesh">
        {mesh.dim}D · {formatOrder(mesh.geometry_order)} · {formatCounts(summary)}
      </Row>
      <Row label="Size">{formatSize(mesh.bounding_box, units ? SYSTEM_LENGTHS[units] : '')}</Row>
      <Row label="Elements">{formatTypes(summary.elements_by_type)}</Row>
      <Row label="Conditions">{formatTypes(summary.conditions_by_type)}</Row>
      <Row label="Groups">{formatNames(groups) || 'None'}</Row>
      <Row label="Quality">{formatQuality(mesh.quality)}</Row>
      <Row label="SHA-256">
        <code className="truncate soft" title={mesh.sha256}>
          {mesh.sha256}
        </code>
      </Row>
      <Findings tone="error" texts={errors.map(({ message, hint }) => `${message} ${hint}`)} />
      <Findings tone="warning" texts={warnings} />
      {errors.length + warnings.length === 0 && <Notice tone="ok" title="Nothing needed repair." />}
      {isStiff && (
        <Notice
          tone="warning"
          title="Linear tetrahedra are too stiff in bending."
          hint="Once the case is open, make them quadratic with Mesh › Convert or refine the mesh."
        />
      )}
    </section>
  );
}
