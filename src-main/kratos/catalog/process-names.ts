import type { ProcessModule } from './types';

const CORE = 'KratosMultiphysics';
const STOCK_MODULE = /^KratosMultiphysics(\.[A-Za-z]\w*)+$/;

/** The module that Kratos imports for a process, if that is one of its own. */
export function stockModuleName(pythonModule: string, kratosModule?: string): string | undefined {
  let name = pythonModule;
  if (kratosModule !== undefined) name = `${kratosModule}.${name}`;
  if (kratosModule !== undefined && !name.startsWith(CORE)) name = `${CORE}.${name}`;
  return STOCK_MODULE.test(name) ? name : undefined;
}

export function processModule(fullName: string): ProcessModule {
  const [, first, ...rest] = fullName.split('.');
  if (first.endsWith('Application') && rest.length > 0) {
    return { module: rest.join('.'), application: first, kratos_module: `${CORE}.${first}` };
  }
  return { module: [first, ...rest].join('.'), application: 'Core', kratos_module: CORE };
}
