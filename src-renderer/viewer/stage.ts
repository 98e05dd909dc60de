import '@kitware/vtk.js/Rendering/OpenGL/Actor';
import '@kitware/vtk.js/Rendering/OpenGL/Camera';
import '@kitware/vtk.js/Rendering/OpenGL/PolyDataMapper';
import '@kitware/vtk.js/Rendering/OpenGL/Renderer';
import vtkColorTransferFunction from '@kitware/vtk.js/Rendering/Core/ColorTransferFunction';
import vtkRenderer from '@kitware/vtk.js/Rendering/Core/Renderer';
import vtkRenderWindow from '@kitware/vtk.js/Rendering/Core/RenderWindow';
import vtkOpenGLRenderWindow from '@kitware/vtk.js/Rendering/OpenGL/RenderWindow';
import type { Bounds, Vector3 } from '../client/types';
import type { Camera, Size } from './camera';
import { bandColors, colorStops, NO_VALUE_COLOR, unitColor, type ColorMapName } from './color-maps';
import { add, centerOf, diagonalOf, dot, scale, subtract } from './vectors';

const SCALE_COLORS = 256;
/** Puts the border between two bands within a thousandth of the range. */
const BANDED_COLORS = 2048;
const BAND_GAP = 1e-6;

/** The WebGL canvas with its vtk.js plumbing. It draws only when told to. */
export class Stage {
  readonly renderer = vtkRenderer.newInstance();
  readonly colorScale = vtkColorTransferFunction.newInstance();
  private readonly renderWindow = vtkRenderWindow.newInstance();
  private readonly glWindow = vtkOpenGLRenderWindow.newInstance();
  private colors = '';

  constructor(container: HTMLElement) {
    this.renderWindow.addRenderer(this.renderer);
    this.renderWindow.addView(this.glWindow);
    this.glWindow.setContainer(container);
    this.renderer.getActiveCamera().setParallelProjection(true);
    // Given to newInstance, the colour of NaN would give way to vtk.js's own dark red.
    this.colorScale.set({
      discretize: true,
      numberOfValues: SCALE_COLORS,
      nanColor: [...unitColor(NO_VALUE_COLOR), 1],
    });
    // Transparent, so that the page's theme shows through.
    this.renderer.setBackground(0, 0, 0, 0);
  }

  get canvas(): HTMLCanvasElement | null {
    return this.glWindow.getCanvas();
  }

  setColorMap(name: ColorMapName, bands: number | null = null) {
    if (this.colors === `${name} ${bands}`) return;
    this.colors = `${name} ${bands}`;
    this.colorScale.removeAllPoints();
    this.colorScale.set({ numberOfValues: bands ? BANDED_COLORS : SCALE_COLORS });
    if (bands) {
      bandColors(name, bands).forEach((color, band) => {
        const start = band === 0 ? 0 : band / bands + BAND_GAP;
        this.colorScale.addRGBPoint(start, ...unitColor(color));
        this.colorScale.addRGBPoint((band + 1) / bands, ...unitColor(color));
      });
      return;
    }
    const stops = colorStops(name);
    stops.forEach((stop, index) => {
      this.colorScale.addRGBPoint(index / (stops.length - 1), ...unitColor(stop));
    });
  }

  /** Actors hold coordinates relative to `origin`, so that Float32 keeps their digits. */
  draw(camera: Camera, size: Size, bounds: Bounds, origin: Vector3) {
    const reach = diagonalOf(bounds) || 1;
    const depth = dot(subtract(centerOf(bounds), camera.focus), camera.toEye);
    const focus = subtract(add(camera.focus, scale(camera.toEye, depth)), origin);
    const vtkCamera = this.renderer.getActiveCamera();
    vtkCamera.setFocalPoint(...focus);
    vtkCamera.setPosition(...add(focus, scale(camera.toEye, 2 * reach)));
    vtkCamera.setViewUp(...camera.up);
    vtkCamera.setParallelScale(size.height / 2 / camera.pixelsPerUnit);
    vtkCamera.setClippingRange(reach, 3 * reach);
    const toDevice = (length: number) => Math.round(length * devicePixelRatio);
    this.glWindow.setSize(toDevice(size.width), toDevice(size.height));
    this.renderWindow.render();
  }

  delete() {
    this.renderWindow.removeView(this.glWindow);
    for (const owned of [this.glWindow, this.renderWindow, this.renderer, this.colorScale]) {
      owned.delete();
    }
  }
}
