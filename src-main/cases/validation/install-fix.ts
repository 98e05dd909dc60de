import type { Fix } from '../schema';

export function installFix(applications: string[]): Fix {
  const call = { tool: 'kratos_install', arguments: { applications } };
  return { title: `Install ${applications.join(' and ')}`, call };
}
