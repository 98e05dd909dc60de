import { defineCommand } from '../platform/command';
import { planAnimation } from './animation';
import type { PictureFiles } from './picture-files';
import type { Pictures } from './pictures';
import { animatedSchema, animateSchema, renderedSchema, renderSchema } from './schema';

const MAX_INLINE_GIF_BYTES = 1_500_000;

export function pictureCommands(pictures: Pictures, files: PictureFiles) {
  const render = defineCommand({
    name: 'results_render',
    description:
      'Draws a result as a PNG picture with its legend: a contour plot, deformed if asked. Needs no window or display.',
    toolset: 'results',
    core: true,
    effect: 'read',
    runsCode: ({ image_path }) => Boolean(image_path),
    input: renderSchema,
    output: renderedSchema,
    paths: ['file', 'image_path'],
    async handler(input, { actor, signal }) {
      const save = await files.claim(actor, input.image_path, 'png');
      const { data, ...facts } = await pictures.png(input, signal);
      return { ...facts, image_path: await save(data), image: { mime_type: 'image/png', data } };
    },
  });

  const animate = defineCommand({
    name: 'results_animate',
    description:
      "Draws a run's steps, or one mode swinging, as an animated GIF with one camera and one colour range. Give files, job_id or session_id.",
    toolset: 'results',
    effect: 'read',
    runsCode: ({ gif_path }) => Boolean(gif_path),
    input: animateSchema,
    output: animatedSchema,
    paths: ['files', 'gif_path'],
    async handler(input, { actor, signal }) {
      const { fps } = input;
      const save = await files.claim(actor, input.gif_path, 'gif');
      const { sources, notes, ...plan } = await planAnimation(input, pictures.deps.results);
      const { data, ...facts } = await pictures.draw(sources, {
        ...plan,
        style: input,
        fps,
        signal,
      });
      const isInline = Buffer.byteLength(data, 'base64') <= MAX_INLINE_GIF_BYTES;
      if (!isInline) notes.push('The GIF is over 1.5 MB, so it is only in its file.');
      return {
        ...facts,
        files: input.files ?? null,
        gif_path: await save(data),
        num_frames: plan.amplitudes?.length ?? sources.length,
        fps,
        first_frame: sources[0].provenance,
        last_frame: sources[sources.length - 1].provenance,
        ...(notes.length > 0 && { note: notes.join(' ') }),
        ...(isInline && { image: { mime_type: 'image/gif', data } }),
      };
    },
  });

  return [render, animate] as const;
}
