import type { Fix } from '../schema';

export function installFix(applications: string[]): Fix {
  const call = { tool: 'kratos_install', arguments: { applications } };
  return { title: `Install ${applications.join(' and ')}`, call };
}

export function wheelHint(application: string): string {
  return `The wheel Kratos${application} has it: kratos_install(applications: ["${application}"]).`;
}
