import { byHand, fix, grid, load, part, scalar, STEEL, stock, vector } from './physics-cases';

const QUAD = 'SmallDisplacementElement2D4N';
export const strip = (extra) => grid({ elementName: QUAD }, extra);
export const weight = (direction = [0, -1, 0]) =>
  stock('assign_vector_by_direction', 'domain', {
    variable_name: 'VOLUME_ACCELERATION',
    modulus: 9.81,
    direction,
    constrained: false,
  });
const square = (x, y) => [
  [x, y],
  [x + 1, y],
  [x + 1, y + 1],
  [x, y + 1],
];
export const squares = (extra) =>
  byHand(
    [...square(0, 0), ...square(1, 0)],
    QUAD,
    [
      [1, 2, 3, 4],
      [5, 6, 7, 8],
    ],
    { left: [1, 4] },
    extra,
  );
export const tie = (axis, id) =>
  `Begin Constraints LinearMasterSlaveConstraint DISPLACEMENT_${axis}\n${id} 0.0 [1.0] 5 2\n${id + 1} 0.0 [1.0] 8 3\nEnd Constraints\n`;
export const hinged = {
  mesh: byHand(
    [...square(0, 0), ...square(1, 1).slice(1)],
    QUAD,
    [
      [1, 2, 3, 4],
      [3, 5, 6, 7],
    ],
    { left: [1, 4], far: [6] },
  ),
  processes: [fix('left'), weight()],
};
export const halfTied = { mesh: squares(tie('X', 1)), processes: [fix('left'), weight()] };
export const expiring = {
  processes: [fix('left', [0, 0, 0], { interval: [0, 2] }), load('right')],
  end_time: 2,
};
export const box = {
  mesh: grid(
    {
      kind: 'box',
      size: [1, 1, 1],
      divisions: [1, 1, 1],
      elementName: 'SmallDisplacementElement3D8N',
    },
    part('edge', { Nodes: [1, 2] }) + part('diagonal', { Nodes: [1, 8] }),
  ),
  law: 'LinearElastic3DLaw',
  solver: { domain_size: 3 },
};
export const beam = {
  mesh: byHand(
    [
      [0, 0],
      [1, 0],
      [2, 0],
    ],
    'CrLinearBeamElement3D2N',
    [
      [1, 2],
      [2, 3],
    ],
    { left: [1], ends: [1, 3] },
  ),
  law: 'BeamConstitutiveLaw',
  values: { ...STEEL, CROSS_AREA: 0.01, I22: 1e-5, I33: 1e-5, TORSIONAL_INERTIA: 2e-5 },
  solver: { domain_size: 3, rotation_dofs: true },
  processes: [fix('left'), vector('left', 'ROTATION', [0, 0, 0]), weight()],
};
const tipCondition = `Begin Conditions PointLoadCondition3D1N\n1 1 3\nEnd Conditions\n${part('tip', { Nodes: [3], Conditions: [1] })}`;
export const truss = (direction) => ({
  mesh: byHand(
    [
      [0, 0],
      [2, 0],
      [1, 1],
    ],
    'TrussLinearElement3D2N',
    [
      [1, 3],
      [2, 3],
    ],
    { feet: [1, 2] },
    tipCondition,
  ),
  law: 'TrussConstitutiveLaw',
  values: { ...STEEL, CROSS_AREA: 0.01 },
  solver: { domain_size: 3 },
  processes: [fix('feet'), load('tip', 'POINT_LOAD', direction)],
});
export const thermal = (changes) => ({ physics: 'thermal', ...changes });
export const flux = scalar('right', 'FACE_HEAT_FLUX', 1000, { constrained: false });
export const face = (settings) =>
  stock(
    'apply_thermal_face',
    'left',
    { ambient_temperature: 20.5, convection_coefficient: 10.5, ...settings },
    '.ConvectionDiffusionApplication',
  );
export const fluxOnConditions = thermal({
  processes: [
    scalar('left', 'TEMPERATURE', 0),
    stock('assign_scalar_variable_to_conditions', 'right', {
      variable_name: 'FACE_HEAT_FLUX',
      value: 1000,
    }),
  ],
});
export const wall = (name) => vector(name, 'VELOCITY', [0, 0, 0]);
export const inlet = vector('left', 'VELOCITY', [1, 0, 0]);
export const flow = (...processes) => ({ physics: 'fluid', processes });
export const outOfPlane = { processes: [fix('left'), load('right', 'LINE_LOAD', [0, 0, 1])] };
export const late = {
  processes: [fix('left'), load('right', 'LINE_LOAD', [0, 1, 0], { interval: [2, 3] })],
};
export const weightless = {
  values: { ...STEEL, DENSITY: undefined },
  processes: [fix('left'), weight()],
};
export const twice = {
  mesh: strip(part('again', { Nodes: [5, 10], Conditions: [2] })),
  processes: [fix('left'), load('right'), load('again')],
};
