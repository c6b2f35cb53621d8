/** The reference scenes, which every device must draw alike. It runs in a browser too. */
import type { GraphicsDevice, Pixels } from "@basalt/render";
import * as THREE from "@basalt/render/three";
import { drawMiniature, FAR } from "./far_scenes.ts";
import { drawCulledShadow, drawMovedModels } from "./game_scenes.ts";
import { drawParticles } from "./particle_scenes.ts";
import {
  ball,
  box,
  cameraAt,
  checkerboard,
  daylight,
  ground,
  HEIGHT,
  limb,
  matte,
  placed,
  sceneOf,
  unlit,
  WIDTH,
} from "./scene_objects.ts";
import { drawPlain } from "./daylight_scenes.ts";
import { drawPorch } from "./voxel_scenes.ts";

/** Draws a scene. `subject` marks the object or light whose absence a comparison must notice. */
type Reference = (
  device: GraphicsDevice,
  subject: <T extends THREE.Object3D>(object: T) => T,
) => void;

export const SCENES = {
  "depth and clipping"(device, subject) {
    const slab = box(unlit(0xf2c14e), [0, 0.6, 0], 1.4);
    slab.rotation.set(0.5, 0.4, 0.3);
    const camera = cameraAt();
    camera.near = 4;
    camera.far = 14;
    camera.updateProjectionMatrix();
    const hollow = new THREE.MeshBasicMaterial({ color: 0x6a3d9a, side: THREE.BackSide });
    // The ground runs behind the camera and past the far plane; the near plane opens the ball.
    device.render(
      sceneOf(
        ground(unlit(0x55773f), 80),
        slab,
        subject(box(unlit(0xc8402f), [0.7, 0.7, 0.3])),
        ball(unlit(0xffffff), [0.3, 1.7, 3.5], 0.6),
        ball(hollow, [0.3, 1.7, 3.5], 0.55),
      ),
      camera,
    );
  },

  textures(device, subject) {
    const tiles = checkerboard(THREE.NearestFilter);
    const smooth = checkerboard(THREE.LinearFilter);
    tiles.wrapS = tiles.wrapT = THREE.RepeatWrapping;
    tiles.repeat.set(1.5, 1.5);
    device.render(
      sceneOf(
        ...daylight(),
        ground(new THREE.MeshBasicMaterial({ map: tiles })),
        subject(box(new THREE.MeshLambertMaterial({ map: smooth }), [0, 1, 0], 2)),
      ),
      cameraAt(),
    );
  },

  "emissive maps"(device, subject) {
    const emissiveMap = checkerboard(THREE.LinearFilter);
    emissiveMap.repeat.set(0.5, 0.75);
    const map = checkerboard(THREE.NearestFilter);
    const glow = { emissive: 0xffc080, emissiveIntensity: 0.7, emissiveMap };
    const scene = sceneOf(
      ...daylight(),
      ground(),
      subject(box(new THREE.MeshLambertMaterial({ color: 0x203060, ...glow }), [1.2, 1, 0], 2)),
      box(new THREE.MeshLambertMaterial({ color: 0x606060, map, ...glow }), [-1.6, 1, 0.5], 2),
    );
    scene.fog = new THREE.Fog(0x87b5e0, 5, 30);
    device.render(scene, cameraAt());
  },

  "vertex colours"(device, subject) {
    const material = new THREE.MeshBasicMaterial({ vertexColors: true });
    const [near, far] = [box(material, [-0.5, 0.5, 1], 2.4), box(material, [2.5, 0.5, -1])];
    for (const { geometry } of [near, far]) {
      const colors = geometry.attributes.position.array.map((value) => value > 0 ? 0.9 : 0.05);
      geometry.setAttribute("color", new THREE.BufferAttribute(colors, 3));
    }
    device.render(sceneOf(near, subject(far)), cameraAt());
  },

  "instances that change between frames"(device, subject) {
    const crates = new THREE.InstancedMesh(new THREE.BoxGeometry(), matte(0xffffff), 2000);
    const put = (index: number, y: number, hue: number) => {
      const matrix = new THREE.Matrix4().makeRotationY(index * 0.3);
      crates.setMatrixAt(index, matrix.setPosition(index * 1.3 - 3, y, 0));
      crates.setColorAt(index, new THREE.Color().setHSL(hue, 0.8, 0.4));
    };
    for (let index = 0; index < 6; index++) put(index, 0.5, index / 6);
    crates.frustumCulled = false;
    const scene = sceneOf(...daylight(), ground(), subject(crates));
    const camera = cameraAt();
    for (const count of [0, 2, 6]) {
      crates.count = count;
      device.render(scene, camera);
    }
    put(2, 2, 0.9);
    crates.count = 5;
    for (const attribute of [crates.instanceMatrix, crates.instanceColor!]) {
      attribute.addUpdateRange(2 * attribute.itemSize, attribute.itemSize);
      attribute.needsUpdate = true;
    }
    device.render(scene, camera);
  },

  "ambient and hemisphere lights"(device, subject) {
    device.render(
      sceneOf(
        subject(new THREE.AmbientLight(0xffd0a0, 0.6)),
        new THREE.HemisphereLight(0xaaccff, 0x663311, 2),
        ground(matte(0xcccccc)),
        ball(matte(0xffffff), [0, 1.5, 0], 1.4),
      ),
      cameraAt(),
    );
  },

  "directional and point lights"(device, subject) {
    const rough = new THREE.MeshStandardMaterial({ color: 0xd06040, roughness: 1 });
    device.render(
      sceneOf(
        placed(new THREE.DirectionalLight(0xffffff, 1), [2, 3, 4]),
        subject(placed(new THREE.PointLight(0xffaa44, 8), [-1, 1.2, 2])),
        placed(new THREE.PointLight(0x4488ff, 9, 4, 1), [2.5, 1.5, 0]),
        ground(matte(0xbbbbbb)),
        ball(matte(0xffffff), [0.5, 0.8, 0]),
        box(rough, [-2, 0.7, 0], 1.4),
      ),
      cameraAt(),
    );
  },

  "shadows that move"(device, subject) {
    const floor = ground();
    const crate = box(matte(0xb5803f), [2, 1, 2]);
    const globe = ball(matte(0xeeeeee), [-1.5, 1.5, 0]);
    floor.receiveShadow =
      crate.receiveShadow =
      crate.castShadow =
      globe.castShadow =
        true;
    const scene = sceneOf(...daylight({ shadows: true }), floor, globe, subject(crate));
    const camera = cameraAt();
    device.render(scene, camera);
    crate.position.set(1, 0.9, 0.5);
    device.render(scene, camera);
  },

  fog(device, subject) {
    for (
      const [half, fog] of [new THREE.Fog(0x87b5e0, 5, 16), new THREE.FogExp2(0xe0c9a0, 0.09)]
        .entries()
    ) {
      const posts = [1, -2, -5].map((z) => box(matte(0x802020), [z / 3, 0.6, z], 1.2));
      subject(posts[0]);
      const scene = sceneOf(...daylight(), ground(undefined, 60), ...posts);
      scene.fog = fog;
      const viewport = { x: half * WIDTH / 2, y: 0, width: WIDTH / 2, height: HEIGHT };
      device.render(scene, cameraAt(undefined, WIDTH / 2 / HEIGHT), { viewport });
    }
  },

  transparency(device, subject) {
    const glass = (color: number) =>
      new THREE.MeshBasicMaterial({ color, transparent: true, opacity: 0.5 });
    const glow = new THREE.MeshBasicMaterial({
      color: 0x804000,
      transparent: true,
      blending: THREE.AdditiveBlending,
    });
    // The nearest comes first, so a device that does not sort goes wrong.
    device.render(
      sceneOf(
        subject(box(glass(0xff2020), [0.6, 1.1, 2], 1.4)),
        box(glass(0x2020ff), [0, 1, 0], 1.8),
        ball(glow, [2.4, 0.9, 0]),
        box(unlit(0xffffff), [-1.3, 0.6, -1.5], 1.2),
        ground(unlit(0x203020)),
      ),
      cameraAt(),
    );
  },

  lines(device, subject) {
    const edges = new THREE.LineSegments(
      new THREE.EdgesGeometry(new THREE.BoxGeometry(2.6, 2.2, 2.6)),
      new THREE.LineBasicMaterial({ color: 0xffff00 }),
    );
    const grid = new THREE.GridHelper(14, 4, 0xff4040, 0xffffff);
    const scene = sceneOf(
      grid,
      subject(placed(edges, [0, 1.15, 0])),
      box(unlit(0x406080), [0, 1, 0], 1.5),
    );
    scene.background = null;
    device.render(scene, cameraAt());
  },

  "an orthographic camera"(device, subject) {
    const camera = placed(new THREE.OrthographicCamera(-4.5, 4.5, 3, -3, 1, 30), [5, 6, 7]);
    camera.lookAt(0, 0, 0);
    const [near, far] = [box(matte(0xc8402f), [1, 0.5, 2]), box(matte(0x3060c0), [-1, 0.5, -2])];
    device.render(sceneOf(...daylight(), ground(undefined, 6), near, subject(far)), camera);
  },

  "sRGB output"(device, subject) {
    const steps = [0.002, 0.01, 0.05, 0.2, 0.5, 1].map((light, index) => {
      const color = new THREE.Color().setScalar(light);
      return box(new THREE.MeshBasicMaterial({ color }), [index - 2.5, 0.5, 0]);
    });
    subject(steps[3]);
    device.render(sceneOf(...steps), cameraAt([0, 1, 6]));
  },

  "viewports and an overlay"(device, subject) {
    const world = sceneOf(...daylight(), ground(), box(matte(0xc8402f), [0, 1, 0], 2));
    const map = sceneOf(ball(unlit(0x40c0a0), [0, 0.5, 0], 2));
    map.background = null;
    // Further off than the world's box, and still drawn in front of it, without its background.
    const hud = sceneOf(subject(box(unlit(0xffe000), [0, 0.5, 0], 4)));
    device.render(world, cameraAt());
    world.background = new THREE.Color(0x402060);
    device.render(world, cameraAt([-5, 2, 3], 1), {
      viewport: { x: 95, y: 5, width: 50, height: 50 },
    });
    device.render(map, cameraAt(undefined, 1), {
      viewport: { x: 4, y: 66, width: 30, height: 30 },
    });
    device.render(hud, cameraAt([9, 9, 19], 1), {
      viewport: { x: 50, y: 25, width: 60, height: 60 },
      clear: false,
    });
  },

  "a background texture in a viewport"(device, subject) {
    const scene = sceneOf(subject(box(unlit(0x20c040), [0, 0.5, 0], 2)));
    const camera = cameraAt();
    scene.background = checkerboard(THREE.LinearFilter);
    device.render(scene, camera);
    device.render(scene, camera, { viewport: { x: 90, y: 4, width: 54, height: 36 } });
  },

  "skinning that moves"(device, subject) {
    const { mesh, elbow } = limb();
    const floor = ground();
    mesh.castShadow = floor.receiveShadow = true;
    const scene = sceneOf(...daylight({ shadows: true }), floor, subject(mesh));
    const camera = cameraAt();
    device.render(scene, camera);
    elbow.rotation.z = -1.2;
    device.render(scene, camera);
  },

  "a game's models that have left their first bounds": drawMovedModels,

  "a culled entity's shadow from the sun"(device, subject) {
    drawCulledShadow(device, subject, new THREE.DirectionalLight(0xffffff, 5));
  },

  "a culled entity's shadow from a spot light"(device, subject) {
    drawCulledShadow(device, subject, new THREE.SpotLight(0xffffff, 3000, 0, 0.3));
  },

  "a culled entity's shadow from a point light"(device, subject) {
    drawCulledShadow(device, subject, new THREE.PointLight(0xffffff, 3000, 60));
  },

  "a light map"(device, subject) {
    const lightMap = checkerboard(THREE.LinearFilter);
    const lit = new THREE.MeshLambertMaterial({ color: 0x7fa65a, lightMap, lightMapIntensity: 2 });
    const basic = new THREE.MeshBasicMaterial({ color: 0xe0c0a0, lightMap, lightMapIntensity: 3 });
    device.render(
      sceneOf(...daylight(), ground(lit), subject(box(basic, [0, 1, 0], 2))),
      cameraAt(),
    );
  },

  "a miniature"(device, subject) {
    drawMiniature(device, subject, [0, 0, 0]);
  },

  "a miniature at 1,000 km"(device, subject) {
    drawMiniature(device, subject, FAR);
  },

  "blocks in the sun"(device, subject) {
    drawPorch(device, subject, { origin: [0, 0, 0], light: false });
  },

  "blocks in the sun at 1,000 km"(device, subject) {
    drawPorch(device, subject, { origin: FAR, light: false });
  },

  "blocks in their own light"(device, subject) {
    drawPorch(device, subject, { origin: [0, 0, 0], light: true });
  },

  "blocks in their own light at 1,000 km"(device, subject) {
    drawPorch(device, subject, { origin: FAR, light: true });
  },

  particles(device, subject) {
    drawParticles(device, subject, [0, 0, 0]);
  },

  "particles at 1,000 km"(device, subject) {
    drawParticles(device, subject, FAR);
  },

  "a sunset"(device, subject) {
    drawPlain(device, subject, { origin: [0, 0, 0], time: 17.4 });
  },

  "a sunset at 1,000 km"(device, subject) {
    drawPlain(device, subject, { origin: FAR, time: 17.4 });
  },

  "a moonlit night"(device, subject) {
    drawPlain(device, subject, { origin: [0, 0, 0], time: 4.6 });
  },

  "an orthographic sky"(device, subject) {
    drawPlain(device, subject, { origin: [0, 0, 0], time: 17, orthographic: true });
  },
} satisfies Record<string, Reference>;

export type SceneName = keyof typeof SCENES;

export const SCENE_NAMES = Object.keys(SCENES) as SceneName[];

/** The rasteriser draws no background texture and only the sun's shadows, and says so. */
export const GPU_ONLY: readonly SceneName[] = [
  "a background texture in a viewport",
  "a culled entity's shadow from a spot light",
  "a culled entity's shadow from a point light",
];

export function drawScene(
  device: GraphicsDevice,
  name: SceneName,
  { withSubject = true } = {},
): Promise<Pixels> {
  SCENES[name](device, (object) => {
    object.visible = withSubject;
    return object;
  });
  return device.readPixels();
}

export async function drawBoth(
  device: GraphicsDevice,
  name: SceneName,
): Promise<{ whole: Pixels; lacking: Pixels }> {
  const whole = await drawScene(device, name);
  return { whole, lacking: await drawScene(device, name, { withSubject: false }) };
}
