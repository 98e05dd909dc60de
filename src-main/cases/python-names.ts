/** Kratos names a class after its module: fsi_analysis holds FsiAnalysis. */
export function classNameOf(module: string): string {
  return module.replace(/(?:^|_)(.)/g, (_match, letter: string) => letter.toUpperCase());
}
