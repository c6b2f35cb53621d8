/** Bodies that float, sleep and wake in an endless world, whatever is cached and whenever it is saved. */
import { Game, type Vec3 } from "@basalt/core";
import {
  Character,
  Collider,
  installPhysics,
  loadRapier,
  Physics,
  RigidBody,
} from "@basalt/physics";
import { installVoxelCollision } from "@basalt/physics/voxel";
import { Transform } from "@basalt/scene";
import { InFluid, installVoxels, VoxelMaterials, VoxelWorld } from "@basalt/voxel";
import { assertEquals } from "@std/assert";

const rapier = await loadRapier();
const materials = new VoxelMaterials([{ name: "water", fluid: {} }, {
  name: "stairs",
  shape: "stairs",
}]);

const WEDGE: Vec3[] = [[0, 0, 0], [1.1, 0, 0], [0, 0, 0.9], [1.1, 0, 0.9], [0, 0.3, 0], [
  0,
  0.3,
  0.9,
]];
const COLLIDERS = [
  Collider.box(0.9, 0.3, 0.7, { density: 310 }),
  Collider.ball(0.33),
  Collider.hull(WEDGE, { density: 450 }),
  Collider.compound([Collider.hull(WEDGE), Collider.ball(0.21, { position: [0.3, 0, 1.3] })], {
    density: 270,
  }),
  Collider.cylinder(0.4, 0.3, { density: 3000 }),
];

function makePool(cachedColumns: number | undefined): VoxelWorld {
  const blocks = VoxelWorld.endless({ chunksY: 1, materials, cachedColumns });
  blocks.fillBox([-12, 0, -12], [12, 4, 12], "stone");
  blocks.fillBox([-8, 1, -8], [8, 4, 8], "water");
  blocks.fillBox([-10, 4, -3], [-9, 5, 3], "stairs", { facing: "east" });
  return blocks;
}

/** Gives the digests, and how many bodies sleep and are wet, before the pool is drained and after. */
function play(smooth: boolean, cachedColumns?: number, reloadsEvery = Infinity) {
  using game = Game.boot({
    features: [
      installVoxels(() => makePool(cachedColumns)),
      installPhysics({ rapier }),
      installVoxelCollision({ smooth }),
    ],
  });
  const { world } = game;
  const bodies = COLLIDERS.map((collider, index) =>
    world.spawn([Transform({ x: 2.5 * index - 5, y: 5, z: 3 }), RigidBody.dynamic(), collider])
  );
  world.get(world.spawn([Transform({ x: -11, y: 4.1 }), new Character()]), Character).walk(1, 0);
  const run = (steps: number) => {
    for (let step = 0; step < steps; step++) {
      if (step % reloadsEvery === 0 && reloadsEvery < Infinity) game.load(game.save());
      game.step();
    }
    return {
      digest: game.digest(),
      sleeping: bodies.filter((body) => world.resource(Physics).isSleeping(body)).length,
      wet: world.query(InFluid).count(),
    };
  };
  const afloat = run(700);
  world.resource(VoxelWorld).fillBox([-8, 1, -8], [8, 4, 8], "empty");
  return [afloat, run(30)];
}

for (const smooth of [false, true]) {
  Deno.test(`floating goes alike with one cached column and with loads, smooth: ${smooth}`, () => {
    const plain = play(smooth);
    assertEquals(plain.map(({ sleeping, wet }) => [sleeping, wet]), [[5, 6], [1, 0]]);
    assertEquals(play(smooth, 1, 47), plain);
  });
}
