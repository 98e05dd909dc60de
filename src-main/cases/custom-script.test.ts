import { expect, test } from 'vitest';
import { analysisEntry } from './analysis-entry';
import { isStockScript } from './custom-script';

const entry = analysisEntry({ solver_settings: { solver_type: 'Monolithic' } });

const FLUSHING = `import sys
import time
import KratosMultiphysics
from KratosMultiphysics.FluidDynamicsApplication.fluid_dynamics_analysis import FluidDynamicsAnalysis

class FluidDynamicsAnalysisWithFlush(FluidDynamicsAnalysis):
    """Prints as it goes."""
    def __init__(self, model, project_parameters, flush_frequency=10.0):
        super().__init__(model, project_parameters)
        self.flush_frequency = flush_frequency

    def FinalizeSolutionStep(self):
        super().FinalizeSolutionStep()
        sys.stdout.flush()  # now

with open("ProjectParameters.json") as file:
    parameters = KratosMultiphysics.Parameters(file.read())
model = KratosMultiphysics.Model()
simulation = FluidDynamicsAnalysisWithFlush(model, parameters)
simulation.Run()
`;

test('a script that only flushes is stock, however it was saved', () => {
  expect(isStockScript(FLUSHING, entry)).toBe(true);
  expect(
    isStockScript(`\uFEFF${FLUSHING.replaceAll('\n', '\r\n').replaceAll('    ', '\t')}`, entry),
  ).toBe(true);
});

test.each([
  ['sys.stdout.flush()', 'self.end_time = 2'],
  ['def FinalizeSolutionStep', 'def ApplyBoundaryConditions'],
  ['import time', 'import my_patches'],
  ['fluid_dynamics_analysis import', 'adjoint_fluid_analysis import'],
])('replacing %s with %s makes it custom', (stock, custom) => {
  expect(isStockScript(FLUSHING.replace(stock, custom), entry)).toBe(false);
});
