/** Pictures with tone mapping, exposure and bloom. It runs in a browser too. */
import { Game } from "@basalt/core";
import { type GraphicsDevice, installRender, type Pixels, Viewer } from "@basalt/render";
import {
  installPostProcessing,
  PostProcessing,
  type PostProcessingOptions,
} from "@basalt/render/effects";
import * as THREE from "@basalt/render/three";
import { Camera, Transform } from "@basalt/scene";
import {
  ball,
  box,
  cameraAt,
  daylight,
  ground,
  HEIGHT,
  matte,
  sceneOf,
  WIDTH,
} from "./scene_objects.ts";

export const CURVES = ["none", "neutral", "aces", "agx", "reinhard"] as const;
export const GLOW = { toneMapping: "aces", bloom: { strength: 1, radius: 0.1 } } as const;
/** Of odd size, and away from every edge. */
export const INSET = { x: 70, y: 11, width: 71, height: 47 };
export const HUD_COLOR = [0x33, 0x66, 0x99, 255];

const FLAT = new THREE.OrthographicCamera(0, WIDTH, HEIGHT, 0, -1, 1);

function bright(
  red: number,
  green: number,
  blue: number,
  more?: THREE.MeshBasicMaterialParameters,
) {
  return new THREE.MeshBasicMaterial({ color: new THREE.Color(red, green, blue), ...more });
}

function processed(scene: THREE.Scene, options: PostProcessingOptions): THREE.Scene {
  new PostProcessing(options).applyTo(scene);
  return scene;
}

/** A rectangle for the flat camera, from the top left. */
function card(material: THREE.Material, x: number, y: number, width: number, height: number) {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(width, height), material);
  mesh.position.set(x + width / 2, HEIGHT - y - height / 2, 0);
  return mesh;
}

/** Ten hues, each from 1/256 to 64 times as bright as white. */
function chart(): THREE.Scene {
  const scene = new THREE.Scene();
  for (let row = 0; row < 10; row++) {
    for (let column = 0; column < 15; column++) {
      const hue = new THREE.Color().setHSL(row / 9, row === 9 ? 0 : 1, row % 2 ? 0.6 : 0.5);
      const { r, g, b } = hue.multiplyScalar(2 ** (column - 8));
      scene.add(card(bright(r, g, b), 10 * column, 10 * row, 10, 10));
    }
  }
  return scene;
}

/** Glass and a flame, in front of a lamp that is far brighter than white. */
function blended(): THREE.Mesh[] {
  const glass = bright(0, 0.05, 0.2, { transparent: true, opacity: 0.8 });
  const flame = bright(2, 0.6, 0.1, { transparent: true, blending: THREE.AdditiveBlending });
  return [box(glass, [0.2, 1.3, 2], 1.2), box(flame, [2.2, 1.2, 1.2])];
}

function lamps(...more: THREE.Object3D[]): THREE.Scene {
  return sceneOf(
    ...daylight(),
    ground(),
    ball(bright(9, 5, 1), [0, 1.2, 0], 0.7),
    box(matte(0xd04030), [-2, 0.5, 0]),
    box(bright(0.5, 3, 12), [2, 0.3, -2], 0.5),
    ...more,
  );
}

function farAway(scene: THREE.Scene, camera: THREE.Camera): [THREE.Scene, THREE.Camera] {
  const sun = scene.getObjectByProperty("isDirectionalLight", true) as THREE.DirectionalLight;
  scene.add(sun.target);
  for (const object of [...scene.children, camera]) object.position.x += 1_000_000;
  return [scene, camera];
}

export function drawGlow(device: GraphicsDevice): Promise<Pixels> {
  device.render(processed(lamps(), GLOW), cameraAt());
  return device.readPixels();
}

/** The charts of `CURVES` as three's own tone mapping draws them, on a device that has a renderer. */
async function drawChartsByThree(device: GraphicsDevice): Promise<Pixels[]> {
  const renderer = device.rendererAs(Object);
  if (!renderer) return [];
  const charts = [];
  for (const name of ["Linear", "Neutral", "ACESFilmic", "AgX", "Reinhard"] as const) {
    Object.assign(renderer, { toneMapping: THREE[`${name}ToneMapping`], toneMappingExposure: 1.5 });
    device.render(chart(), FLAT);
    charts.push(await device.readPixels());
  }
  Object.assign(renderer, { toneMapping: THREE.NoToneMapping, toneMappingExposure: 1 });
  return charts;
}

function drawGame(device: GraphicsDevice): Promise<Pixels> {
  const game = Game.boot({ features: [installRender(), installPostProcessing()] });
  const { world } = game;
  const { position } = cameraAt();
  world.spawn([Transform.from({ ...position, lookAt: [0, 0.5, 0] }), Camera({ fov: Math.PI / 4 })]);
  world.resource(THREE.Scene).add(...lamps().children).background = lamps().background;
  const viewer = new Viewer(game, device);
  game.frame(1 / 60);
  viewer.draw();
  world.resource(PostProcessing).toneMapping = "aces";
  viewer.draw();
  return device.readPixels().finally(() => game.dispose());
}

export type PostPictures = Awaited<ReturnType<typeof drawPostPictures>>;

/** Draws them all on one device, so that each also shows that the one before left nothing behind. */
export async function drawPostPictures(device: GraphicsDevice) {
  const camera = cameraAt();
  const aces = { toneMapping: "aces" } as const;
  const shoot = (...last: Parameters<GraphicsDevice["render"]>) => {
    device.render(...last);
    return device.readPixels();
  };
  const over = (base: THREE.Scene, overlay: THREE.Scene, overlayCamera: THREE.Camera = camera) => {
    device.render(base, camera);
    return shoot(overlay, overlayCamera, { clear: false });
  };
  const inset = (options: PostProcessingOptions) => {
    device.render(lamps(), camera);
    return shoot(processed(lamps(), options), camera, { viewport: INSET });
  };
  const glowAt = async (width: number, height: number) => {
    device.resize(width, height);
    const pixels = await drawGlow(device);
    device.resize(WIDTH, HEIGHT);
    return pixels;
  };
  const hud = sceneOf(card(new THREE.MeshBasicMaterial({ color: 0x336699 }), 0, 0, 30, 20));

  const off = await shoot(lamps(), camera);
  const charts = [];
  for (const toneMapping of CURVES) {
    charts.push(await shoot(processed(chart(), { toneMapping, exposure: 1.5 }), FLAT));
  }
  return {
    off,
    charts,
    chartsByThree: await drawChartsByThree(device),
    aces: await shoot(processed(lamps(), aces), camera),
    dimmed: await shoot(processed(lamps(...blended()), { exposure: 0.2 }), camera),
    blended: await shoot(processed(lamps(...blended()), aces), camera),
    overlaid: await over(processed(lamps(), aces), processed(sceneOf(...blended()), aces)),
    overlaidOnPlain: await over(sceneOf(ground(bright(0.2, 0.4, 0.1))), processed(lamps(), aces)),
    hud: await over(processed(lamps(), aces), hud, FLAT),
    inset: await inset(aces),
    distant: await shoot(...farAway(processed(lamps(), aces), cameraAt())),
    game: await drawGame(device),
    glow: await drawGlow(device),
    glowAlone: await shoot(processed(lamps(), { bloom: true }), camera),
    glowOverlaid: await over(processed(lamps(), GLOW), processed(new THREE.Scene(), GLOW)),
    glowInset: await inset(GLOW),
    glowSmall: await glowAt(INSET.width, INSET.height),
    glowLarge: await glowAt(3 * WIDTH, 3 * HEIGHT),
    glowOnePixel: await glowAt(1, 1),
    glowAgain: await drawGlow(device),
    belowThreshold: await shoot(processed(lamps(), { ...aces, bloom: { threshold: 13 } }), camera),
    defaults: await shoot(processed(lamps(), {}), camera),
    offAgain: await shoot(lamps(), camera),
  };
}
