import { applyPalette, GIFEncoder, quantize } from 'gifenc';

const GIF_COLORS = 256;

export interface Encoder {
  add(brush: CanvasRenderingContext2D): void;
  /** In base64. */
  finish(): Promise<string>;
}

const withoutPrefix = (dataUrl: string) => dataUrl.slice(dataUrl.indexOf(',') + 1);

export function pngEncoder(): Encoder {
  let dataUrl = '';
  return {
    add: ({ canvas }) => void (dataUrl = canvas.toDataURL('image/png')),
    finish: async () => withoutPrefix(dataUrl),
  };
}

export function gifEncoder(fps: number): Encoder {
  const gif = GIFEncoder();
  return {
    add(brush) {
      const { width, height } = brush.canvas;
      const { data } = brush.getImageData(0, 0, width, height);
      const palette = quantize(data, GIF_COLORS);
      gif.writeFrame(applyPalette(data, palette), width, height, { palette, delay: 1000 / fps });
    },
    finish() {
      gif.finish();
      return new Promise((resolve, reject) => {
        const reader = new FileReader();
        reader.onload = () => resolve(withoutPrefix(String(reader.result)));
        reader.onerror = () => reject(reader.error);
        reader.readAsDataURL(new Blob([gif.bytes()]));
      });
    },
  };
}
