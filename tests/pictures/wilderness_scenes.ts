/** Three places in the built-in terrain of seed 7, for the pictures in docs/rendering.md. */
import { Game, type Vec3 } from "@basalt/core";
import { Assets, installRender } from "@basalt/render";
import * as THREE from "@basalt/render/three";
import { installVoxelRender, VoxelMeshes } from "@basalt/render/voxel";
import { Camera, Renderable, Transform } from "@basalt/scene";
import { ChunkLoader, installVoxels, VoxelMaterials, VoxelWorld } from "@basalt/voxel";

/** An upright box in the middle of a block, in sixteenths. */
function post(halfWidth: number, height: number) {
  const low = (8 - halfWidth) / 16;
  return { min: [low, 0, low] as Vec3, max: [1 - low, height / 16, 1 - low] as Vec3 };
}

const materials = new VoxelMaterials([
  { name: "post", color: 0x6b4a2b, shape: [post(1, 16)] },
  { name: "flame", color: 0xffe090, emits: 15, solid: false, shape: [post(2, 5)] },
  { name: "planks", color: 0xb08850, shape: "slab" },
  { name: "water", fluid: {}, textures: { top: "ripples", side: "streaks" } },
  { name: "tall_grass", shape: "cross", textures: "blades" },
  { name: "flower", shape: "cross", textures: "flower" },
]);

/** A texture of 8 x 8 texels, each given as 0xRRGGBBAA. Its first row is at the bottom. */
function paint(colorAt: (x: number, y: number) => number): THREE.DataTexture {
  const texels = new DataView(new ArrayBuffer(4 * 64));
  for (let at = 0; at < 64; at++) texels.setUint32(4 * at, colorAt(at & 7, at >> 3));
  return Object.assign(new THREE.DataTexture(new Uint8Array(texels.buffer), 8, 8), {
    colorSpace: THREE.SRGBColorSpace,
    generateMipmaps: true,
    minFilter: THREE.LinearMipmapLinearFilter,
    needsUpdate: true,
  });
}

const textures = {
  ripples: paint((x, y) => (x * 3 + (y >> 2) * 5) % 8 === 0 ? 0x5aa0f0e0 : 0x2c78e0d8),
  streaks: paint((x, y) => (y + x * x * 3 + x) % 8 < 4 && x % 4 < 2 ? 0xe0f2ffd0 : 0x60a8f8a8),
  blades: paint((x, y) => x % 3 !== 2 && y < 3 + x * 5 % 6 ? 0x6fb04fff : 0x6fb04f00),
  flower: paint((x, y) => {
    if (y > 3 && y < 7 && x > 1 && x < 6) return 0xe8c83cff;
    return y <= 3 && (x === 3 || x === 4) ? 0x4f9040ff : 0x4f904000;
  }),
};

function bootWilderness(viewDistance: number, [x, y, z]: Vec3, lookAt: Vec3) {
  const game = Game.boot({
    features: [
      installVoxels(() => VoxelWorld.endless({ chunksY: 8, materials, terrain: { seed: 7 } })),
      installRender({ assets: new Assets({ textures }) }),
      installVoxelRender({ viewDistance, light: true }),
    ],
  });
  const { world } = game;
  world.spawn([Transform.from({ x, y, z, lookAt }), Camera]);
  return { game, world, blocks: world.resource(VoxelWorld), scene: world.resource(THREE.Scene) };
}

function placeTorch(blocks: VoxelWorld, x: number, y: number, z: number): void {
  blocks.edit(x, y, z, "post");
  blocks.edit(x, y + 1, z, "flame");
}

/** Adds a dome around the eye, and fog of its horizon's colour that hides where the view ends. */
function addSky(scene: THREE.Scene, eye: Vec3, distance: number, colors: number[]): void {
  const dome = new THREE.SphereGeometry(400, 24, 48);
  const { normal } = dome.attributes;
  const gradient = new THREE.BufferAttribute(new Float32Array(3 * normal.count), 3);
  for (let vertex = 0; vertex < normal.count; vertex++) {
    const place = THREE.MathUtils.clamp(4 * normal.getY(vertex), 0, colors.length - 1);
    const { r, g, b } = new THREE.Color(colors[Math.floor(place)])
      .lerp(new THREE.Color(colors[Math.ceil(place)]), place % 1);
    gradient.setXYZ(vertex, r, g, b);
  }
  dome.setAttribute("color", gradient).translate(...eye);
  const look = { vertexColors: true, fog: false, side: THREE.BackSide };
  scene.add(new THREE.Mesh(dome, new THREE.MeshBasicMaterial(look)));
  scene.fog = new THREE.Fog(colors[0], 0.4 * distance, 0.95 * distance);
}

/** A natural cavern at noon, with torches and two crates. */
export function bootCave(): Game {
  const { game, world, blocks } = bootWilderness(32, [17.5, 31.6, 15.5], [23, 28.5, 2]);
  function floorAt(x: number, z: number): number {
    let y = 32;
    while (blocks.get(x, y - 1, z) === 0) y--;
    return y;
  }
  for (const [x, z] of [[22, 10], [19, 1], [28, 4], [34, -3], [22, -8], [12, 3]]) {
    placeTorch(blocks, x, floorAt(x, z), z);
  }
  for (const [x, z] of [[25, 10], [15, 1]]) {
    world.spawn([
      Transform.from({ x: x + 0.5, y: floorAt(x, z) + 0.45, z: z + 0.5, scale: 0.9, yaw: 0.5 }),
      Renderable.from({ mesh: "box", color: 0xc08040 }),
    ]);
  }
  return game;
}

const SEA_LEVEL = 48;

/** The sun sets over a lake, with torches along a jetty. */
export function bootSunset(): Game {
  const eye: Vec3 = [-2950, 55, 2566];
  const { game, world, blocks, scene } = bootWilderness(160, eye, [-3020, 49, 2550]);
  addSky(scene, eye, 160, [0xf59a5c, 0xc8607a, 0x4a4478]);
  const sun = new THREE.SphereGeometry(16).translate(eye[0] - 350, eye[1] + 36, eye[2] + 20);
  scene.add(new THREE.Mesh(sun, new THREE.MeshBasicMaterial({ color: 0xffe8b0, fog: false })));
  blocks.fillBox([-2976, SEA_LEVEL, 2558], [-2948, SEA_LEVEL + 1, 2561], "planks");
  for (const x of [-2976, -2968, -2960]) placeTorch(blocks, x, SEA_LEVEL, 2557);
  world.resource(VoxelMeshes).daylight = 0.48;
  return game;
}

/** A cliff is cut into the mountain's foot, with a spring in a notch. The water falls by itself. */
export function bootWaterfall(): Game {
  const eye: Vec3 = [-2966, 57, 2560];
  const { game, world, blocks, scene } = bootWilderness(96, eye, [-2936, 58, 2556]);
  addSky(scene, eye, 96, [0xc4dff5, 0x8cbcf0, 0x5f9be6]);
  const x = -2934, z = 2556;
  for (let across = -13; across <= 13; across++) {
    const cliff = x - Math.round(across * across / 14);
    const cut = (east: number, y: number, top: number, material: string) =>
      blocks.fillBox([x - 24, y, z + across], [east, top, z + across + 1], material);
    // Two ledges break the fall.
    cut(cliff, 60, 100, "empty");
    cut(cliff - 1, 54, 60, "empty");
    cut(cliff - 3, SEA_LEVEL, 54, "empty");
    cut(cliff - 3, SEA_LEVEL - 2, SEA_LEVEL, "water");
  }
  blocks.fillBox([x, 67, z - 1], [x + 3, 100, z + 2], "empty");
  blocks.fillBox([x + 2, 67, z - 1], [x + 3, 68, z + 2], "water");
  world.spawn([Transform({ x, z }), ChunkLoader({ radius: 32 })]);
  game.step(600);
  return game;
}
