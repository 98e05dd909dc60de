import { readFileSync, writeFileSync } from 'node:fs';
import { kratosPython, run } from './service';

/** Writes the shapes that `script` (Python, with `occ` at hand) makes, in the format of `file`. */
export async function writeCad(file, script) {
  const program = [
    'import gmsh, math, sys',
    'gmsh.initialize(readConfigFiles=False)',
    'occ = gmsh.model.occ',
    script,
    'occ.synchronize()',
    'gmsh.write(sys.argv[1])',
  ].join('\n');
  const { status, stderr } = await run(kratosPython(), ['-c', program, file]);
  if (status !== 0) throw new Error(stderr);
  return file;
}

/** In millimetres. The foot lies on z = 0 and the wall on x = 0; each has one bore. */
export const BRACKET = {
  size: [80, 40, 60],
  thickness: 10,
  footBore: { centre: [55, 20], radius: 8 },
  wallBore: { centre: [20, 40], radius: 6 },
  volume: (80 + 50) * 40 * 10 - Math.PI * (8 ** 2 + 6 ** 2) * 10,
};

/** An L-shaped bracket of ten faces. */
export function writeBracket(file) {
  return writeCad(
    file,
    `
corners = [(0, 0), (80, 0), (80, 10), (10, 10), (10, 60), (0, 60)]
points = [occ.addPoint(x, 0, z) for x, z in corners]
lines = [occ.addLine(points[i - 1], points[i]) for i in range(6)]
profile = occ.addPlaneSurface([occ.addCurveLoop(lines)])
body = [shape for shape in occ.extrude([(2, profile)], 0, 40, 0) if shape[0] == 3]
bores = [occ.addCylinder(55, 20, -1, 0, 0, 12, 8), occ.addCylinder(-1, 20, 40, 12, 0, 0, 6)]
occ.cut(body, [(3, bore) for bore in bores])`,
  );
}

/** Changes the unit that a STEP file in millimetres declares, and leaves its numbers. */
export function declareStepUnit(file, unit) {
  const text = readFileSync(file, 'utf8');
  const millimetre = /\( LENGTH_UNIT\(\) NAMED_UNIT\(\*\) SI_UNIT\(\.MILLI\.,\.METRE\.\) \);/;
  const definitions = {
    m: () => '( LENGTH_UNIT() NAMED_UNIT(*) SI_UNIT($,.METRE.) );',
    in: (found) => `( CONVERSION_BASED_UNIT('INCH',#90001) LENGTH_UNIT() NAMED_UNIT(#90002) );
#90001 = LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(25.4),#90003);
#90002 = DIMENSIONAL_EXPONENTS(1.,0.,0.,0.,0.,0.,0.);
#90003 = ${found}`,
  };
  writeFileSync(file, text.replace(millimetre, definitions[unit]));
  return file;
}
