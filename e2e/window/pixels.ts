import type { Locator } from '@playwright/test';

export interface Patch {
  count: number;
  /** Its centroid, in pixels from the top left of the viewport. */
  x: number;
  y: number;
}

export type Hue = 'red' | 'blue' | 'orange' | 'grey' | 'magenta' | 'indigo';

const HIDE_OVERLAYS = '.viewer-card, .orientation-cube, .toasts { visibility: hidden }';

/** Finds where a strong colour is on the screen itself, leaving out the legend. */
export async function findColor(viewport: Locator, hue: Hue): Promise<Patch> {
  const png = await viewport.screenshot({ style: HIDE_OVERLAYS, scale: 'css' });
  return viewport.page().evaluate(
    async ([base64, wanted]) => {
      const image = new Image();
      image.src = `data:image/png;base64,${base64}`;
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      if (!context) throw new Error('No 2D canvas.');
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      const total = { count: 0, x: 0, y: 0 };
      for (let pixel = 0; pixel < data.length / 4; pixel++) {
        const [red, green, blue] = data.subarray(4 * pixel, 4 * pixel + 3);
        const matches = {
          red: red > 110 && green < red / 3 && blue < red / 3,
          blue: blue > 110 && red < blue / 2 && green < blue / 2,
          magenta: red > 140 && green < red / 4 && blue > red * 0.75 && blue < red * 0.9,
          indigo: blue > 130 && Math.hypot(red / blue - 0.31, green / blue - 0.45) < 0.02,
          grey: Math.hypot(red - 141, green - 145, blue - 153) < 4,
          orange: red > 150 && Math.abs(green / red - 0.54) < 0.03 && blue < 10,
        };
        if (!matches[wanted]) continue;
        total.count++;
        total.x += pixel % image.width;
        total.y += Math.floor(pixel / image.width);
      }
      return { count: total.count, x: total.x / total.count, y: total.y / total.count };
    },
    [png.toString('base64'), hue] as const,
  );
}
