import { useState } from 'react';
import { Checkbox, ChoiceField, NumberField, Row, TextField } from '../shell/controls/fields';
import { useFields, VectorField } from '../shell/controls/fields';
import { EditForm, type MeshFormProps } from './edit-form';
import { editMesh } from './edit-mesh';
import { generatedTypes } from './generated-types';
import { physicsOfCase } from './physics';
import { SHAPES, type Dimensions } from './shapes';

const LENGTHS = {
  length: 'Length',
  innerRadius: 'Inner radius',
  radius: 'Radius',
  height: 'Height',
  elementSize: 'Element size',
};
const COUNTS = { segments: 'Divisions', rings: 'Rings', sectors: 'Sectors', layers: 'Layers' };

function firstDimensions(unit: string): Dimensions {
  const side = unit === 'mm' ? 100 : 1;
  return {
    size: [side, side / 5, side / 5],
    divisions: [20, 4, 4],
    length: side,
    segments: 10,
    innerRadius: side / 2,
    radius: side,
    height: 2 * side,
    angle: 360,
    rings: 6,
    sectors: 32,
    layers: 8,
    elementSize: side / 5,
    corners: `0 0\n${2 * side} 0\n${2 * side} ${side}\n0 ${2 * side}`,
  };
}

export function GenerateForm({ mesh }: MeshFormProps) {
  const { path, unit, axes } = mesh;
  const physics = physicsOfCase(mesh.description);
  const isStructural = physics === 'structural';
  const shapes = SHAPES.filter(
    (each) => each.axes.includes(axes) && (isStructural || each.nodes.simplex),
  );
  const [chosen, setChosen] = useState(0);
  const [wantsSimplices, setWantsSimplices] = useState(!isStructural);
  const [dimensions, field] = useFields(firstDimensions(unit));
  const { nodes, parts, fields, write } = shapes[chosen];
  const nodeCount = (wantsSimplices && nodes.simplex) || nodes.structural || nodes.simplex || 0;
  const types = generatedTypes(mesh, nodeCount);
  const request = { ...dimensions, path, physics, types, triangles: nodeCount === nodes.simplex };

  function renderField(key: keyof Dimensions) {
    switch (key) {
      case 'size':
        return (
          <VectorField
            key={key}
            label="Size"
            rule="positive"
            axes={axes}
            unit={unit}
            {...field(key)}
          />
        );
      case 'divisions':
        return <VectorField key={key} label="Divisions" rule="count" axes={axes} {...field(key)} />;
      case 'angle':
        return (
          <NumberField key={key} label="Angle" rule="positive" unit="degrees" {...field(key)} />
        );
      case 'corners': {
        const note = `x and y${unit && ` in ${unit}`}, a corner a line. A blank line starts a hole.`;
        return <TextField key={key} label="Corners" lines={6} note={note} {...field(key)} />;
      }
      case 'segments':
      case 'rings':
      case 'sectors':
      case 'layers':
        return <NumberField key={key} label={COUNTS[key]} rule="count" {...field(key)} />;
      default:
        return (
          <NumberField key={key} label={LENGTHS[key]} rule="positive" unit={unit} {...field(key)} />
        );
    }
  }

  return (
    <EditForm
      mesh={mesh}
      title="Generate a mesh"
      hint="Replaces the case's mesh and its parts. You can undo it."
      submitLabel="Generate"
      onSubmit={() => editMesh('Generated a mesh', path, () => write(request))}
    >
      <ChoiceField
        label="Shape"
        options={shapes.map(({ label }, id) => ({ id, label }))}
        value={chosen}
        onChange={setChosen}
      />
      {fields.map(renderField)}
      {isStructural && nodes.structural && nodes.simplex && (
        <Row label="">
          <Checkbox
            label={axes === 2 ? 'Split into triangles' : 'Split into tetrahedra'}
            value={wantsSimplices}
            onChange={setWantsSimplices}
          />
        </Row>
      )}
      <hr />
      <Row label="Element type">{types.element_name}</Row>
      <Row label="Parts">domain, {parts}</Row>
    </EditForm>
  );
}
