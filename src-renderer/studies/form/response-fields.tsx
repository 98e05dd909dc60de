import { Plus } from 'lucide-react';
import type { PartSummary } from '../../client/types';
import { Button } from '../../shell/controls/button';
import { Choice, optionsOf } from '../../shell/controls/choice';
import { fieldsOf } from '../../shell/controls/fields';
import { useCase } from '../../stores/case';
import { Card, TextBox } from './form-parts';
import type { ResponseChoices, ResponseDraft } from './response-draft';

const KINDS = optionsOf({
  point: 'At a point',
  max: 'Maximum',
  min: 'Minimum',
  integral: 'Total',
  mode: 'Mode',
});
const REDUCTIONS = optionsOf({
  final: 'at the last step',
  max: 'greatest over time',
  min: 'least over time',
});

function ListChoice<Item extends { label: string }>(props: {
  label: string;
  items: Item[];
  value: Item;
  onChange(item: Item): void;
}) {
  const { label, items, value, onChange } = props;
  return (
    <Choice
      label={label}
      value={items.indexOf(value)}
      options={items.map((item, id) => ({ id, label: item.label }))}
      onChange={(id) => onChange(items[id])}
    />
  );
}

function partNames(parts: Record<string, PartSummary>): string[] {
  return Object.entries(parts).flatMap(([name, { sub_model_parts: children }]) => [
    name,
    ...partNames(children).map((child) => `${name}.${child}`),
  ]);
}

function PartChoice(field: { value: string; onChange(part: string): void }) {
  const meshes = useCase((state) => state.meshes);
  const names = meshes.flatMap(({ summary }) => partNames(summary?.sub_model_parts ?? {}));
  const options = [...new Set(names)].map((id) => ({ id, label: `on ${id}` }));
  return (
    <Choice label="Part" options={[{ id: '', label: 'whole model' }, ...options]} {...field} />
  );
}

interface ResponseProps {
  response: ResponseDraft;
  choices: ResponseChoices;
  onChange(response: ResponseDraft): void;
}

function ResponseFields({ response, choices, onChange }: ResponseProps) {
  const { kind, total } = response;
  const field = fieldsOf(response, onChange);
  const hasVariable = kind === 'integral' ? total.quantity === 'integral' : kind !== 'mode';
  return (
    <div className="study-line">
      <Choice
        label="Kind of response"
        options={KINDS.filter(({ id }) => id !== 'mode' || choices.hasModes)}
        {...field('kind')}
      />
      {kind === 'integral' && (
        <ListChoice label="Total" items={choices.totals} {...field('total')} />
      )}
      {hasVariable && <ListChoice label="Variable" items={choices.scalars} {...field('scalar')} />}
      {kind === 'point' && <TextBox label="Point" placeholder="x, y, z" {...field('point')} />}
      {kind !== 'point' && kind !== 'mode' && <PartChoice {...field('part')} />}
      {kind === 'mode' ? (
        <TextBox label="Mode number" width={56} {...field('mode')} />
      ) : (
        <Choice label="Step" options={REDUCTIONS} {...field('reduction')} />
      )}
    </div>
  );
}

interface ResponseListProps {
  choices: ResponseChoices;
  value: ResponseDraft[];
  onChange(responses: ResponseDraft[]): void;
}

function nextResponse({ first, scalars }: ResponseChoices, listed: ResponseDraft[]): ResponseDraft {
  if (first.kind === 'mode') return { ...first, mode: String(listed.length + 1) };
  const unused = scalars.filter(
    (each) => !listed.some(({ kind, scalar }) => kind === 'max' && scalar === each),
  );
  const stress = unused.find(({ name }) => name === 'NODAL_VON_MISES_STRESS');
  return { ...first, kind: 'max', scalar: stress ?? unused.at(0) ?? first.scalar };
}

export function ResponseList({ choices, value: responses, onChange }: ResponseListProps) {
  const add = () => onChange([...responses, nextResponse(choices, responses)]);
  return (
    <>
      {responses.map((response, index) => (
        <Card
          key={index}
          label={`Response ${index + 1}`}
          onRemove={
            responses.length > 1 ? () => onChange(responses.toSpliced(index, 1)) : undefined
          }
        >
          <ResponseFields
            response={response}
            choices={choices}
            onChange={(now) => onChange(responses.with(index, now))}
          />
        </Card>
      ))}
      <Button variant="quiet" icon={Plus} onPress={add}>
        Measure something else
      </Button>
    </>
  );
}
