import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';

const PRELUDE = `
import json, struct
import KratosMultiphysics as Kratos
import KratosMultiphysics.StructuralMechanicsApplication as Structural

model = Kratos.Model()

def read(name):
    part = model.CreateModelPart(name)
    for variable in (Kratos.DISPLACEMENT, Kratos.TEMPERATURE, Kratos.POSITIVE_FACE_PRESSURE):
        part.AddNodalSolutionStepVariable(variable)
    Kratos.ModelPartIO(name).ReadModelPart(part)
    return part
`;

/** Runs Python with real Kratos in a folder, and gives what it assigns to `answer`. */
export async function askKratos<Answer>(folder: string, script: string): Promise<Answer> {
  const python = process.env.KRATOS_WORKBENCH_PYTHON;
  if (!python) throw new Error('Set KRATOS_WORKBENCH_PYTHON to an interpreter that has Kratos.');
  const source = `${PRELUDE}\n${script}\nwith open("answer.json", "w") as out: json.dump(answer, out)`;
  const env = { ...process.env, OMP_NUM_THREADS: '1' };
  await promisify(execFile)(python, ['-c', source], { cwd: folder, env, maxBuffer: 1 << 26 });
  return JSON.parse(await readFile(path.join(folder, 'answer.json'), 'utf8'));
}
