import { expect, test } from 'vitest';
import { analysisEntry } from './analysis-entry';

const solver_settings = { solver_type: 'partitioned' };
const withStage = { solver_settings, analysis_stage: 'my_package.special_analysis' };

test.each([
  [{ solver_settings }, {}, 'FsiAnalysis'],
  [withStage, {}, 'SpecialAnalysis'],
  [withStage, { analysis_type: 'thermal' }, 'ConvectionDiffusionAnalysis'],
  [withStage, { analysis_type: 'thermal', analysis_class: 'mine:Own' }, 'Own'],
  [{ solver_settings: { type: 'coupled_solvers.gauss_seidel_weak' } }, {}, 'CoSimulationAnalysis'],
])('the most specific choice wins (%#)', (parameters, choice, class_name) => {
  expect(analysisEntry(parameters, choice)).toMatchObject({ class_name });
});

test('an unknown solver is not guessed at', () => {
  expect(() => analysisEntry({ solver_settings: { solver_type: 'U_Pw' } })).toThrow(/U_Pw/);
});
