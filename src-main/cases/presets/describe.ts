import { resolvePlaceholders } from '../templates/placeholders';
import { TEMPLATES } from '../templates/registry';
import type { Preset } from './registry';
import type { PresetSummary } from './schema';

export function describePreset(name: string, preset: Preset): PresetSummary {
  const { title, description, size, reference } = preset;
  const facts = { name, title, description, size, reference };
  if ('command' in preset) {
    const { physics, required_applications } = preset;
    return {
      ...facts,
      physics,
      template: null,
      required_applications,
      overrides: preset.arguments,
    };
  }
  const template = TEMPLATES[preset.template];
  const own = resolvePlaceholders({ ...template, placeholders: preset.settings }, {});
  const physical = Object.entries(resolvePlaceholders(template, preset.overrides)).filter(
    ([key]) => template.placeholders[key].quantity || typeof preset.overrides[key] === 'number',
  );
  const { domain_size: _fixed, ...inherited } = Object.fromEntries(physical);
  return {
    ...facts,
    physics: template.analysis_type,
    template: preset.template,
    required_applications: [...template.required_applications, ...preset.extra_applications],
    overrides: { ...own, ...inherited },
  };
}
