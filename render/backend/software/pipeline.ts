import type { RenderOptions } from "@basalt/render";
import { type Camera, Color } from "@basalt/render/three";
import { POST_PROCESSING, type ProcessedScene } from "../device/post_processing.ts";
import type { Frame } from "./frame.ts";
import { LightBuffer } from "./light_buffer.ts";
import { DeferredTriangles } from "./raster/deferred.ts";
import { LineRaster } from "./raster/lines.ts";
import { Projector } from "./raster/projector.ts";
import { TriangleRaster } from "./raster/triangles.ts";
import { SceneContents } from "./scene/contents.ts";
import type { UnsupportedWarnings } from "./scene/unsupported.ts";
import { Lighting } from "./shading/lighting.ts";
import { Shader } from "./shading/shader.ts";
import { ShadowMaps } from "./shadow/shadow_maps.ts";
import { pack } from "./srgb.ts";
import { RasterView } from "./raster_view.ts";

const BLACK = new Color(0);

/** The steps from a scene to a frame, in order. Between scenes it keeps buffers, and nothing of the scene. */
export class Pipeline {
  readonly #view = new RasterView();
  readonly #shadowMaps = new ShadowMaps();
  readonly #projector: Projector;
  readonly #deferred: DeferredTriangles;
  /** Made for the first scene that has tone mapping. */
  #lightBuffer: LightBuffer | undefined;

  constructor(readonly frame: Frame, readonly unsupported: UnsupportedWarnings) {
    this.#projector = new Projector(frame, this.#view);
    this.#deferred = new DeferredTriangles(frame);
  }

  render(
    scene: ProcessedScene,
    camera: Camera,
    { viewport, clear }: Required<RenderOptions>,
  ): void {
    const { frame, unsupported } = this;
    const view = this.#view;
    const deferred = this.#deferred;
    if (scene.matrixWorldAutoUpdate) scene.updateMatrixWorld();
    if (camera.parent === null && camera.matrixWorldAutoUpdate) camera.updateMatrixWorld();
    view.aim(camera, viewport);
    unsupported.checkScene(scene, camera);

    const contents = new SceneContents(scene, camera, unsupported);
    const draws = contents.seenFrom(view);
    const lighting = new Lighting(contents, view, this.#shadowMaps);
    const shader = new Shader(frame, view, lighting, scene.fog);
    const triangles = new TriangleRaster(frame, this.#projector, shader, deferred);
    const lines = new LineRaster(frame, this.#projector, shader);

    const background = (scene.background as Color | null)?.isColor
      ? scene.background as Color
      : BLACK;
    frame.begin(viewport, clear ? pack(background.r, background.g, background.b) : undefined);
    const toneMap = scene[POST_PROCESSING]?.toneMapper();
    if (toneMap) {
      (this.#lightBuffer ??= new LightBuffer(frame)).begin(clear ? background : undefined);
    } else if (clear) this.#lightBuffer?.forget();
    deferred.reset();
    for (const draw of draws) {
      // Blending needs the colours behind it.
      if (draw.surface.isBlended) deferred.shade(shader);
      (draw.shape === "triangles" ? triangles : lines).draw(draw);
    }
    deferred.shade(shader);
    if (toneMap) this.#lightBuffer!.finish(toneMap);
  }
}
