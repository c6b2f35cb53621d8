/** Every feature of the engine follows one rule when a game lists it twice. */
import { Game } from "@basalt/core";
import { installCulling } from "@basalt/culling";
import { installPhysics, loadRapier } from "@basalt/physics";
import { installVoxelCollision } from "@basalt/physics/voxel";
import { Assets, installRender } from "@basalt/render";
import { installDaylight, installParticles } from "@basalt/render/effects";
import { installLevels } from "@basalt/render/gltf";
import { installVoxelRender } from "@basalt/render/voxel";
import {
  installDebugDraw,
  installInterpolation,
  installMovement,
  installTransforms,
} from "@basalt/scene";
import { installVoxelNavigation, installVoxels, VoxelMaterials, VoxelWorld } from "@basalt/voxel";
import { assertEquals, assertThrows } from "@std/assert";

const rapier = await loadRapier();
const materials = new VoxelMaterials([{ name: "stone" }]);
const makeBlocks = () => new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1, materials });

const everything = () => [
  installTransforms(),
  installMovement(),
  installInterpolation(),
  installDebugDraw(),
  installCulling(),
  installVoxels(makeBlocks),
  installVoxelNavigation(),
  installPhysics({ rapier }),
  installVoxelCollision(),
  installRender(),
  installVoxelRender(),
  installLevels(),
  installParticles(),
  installDaylight(),
];

function systemsRunBy(game: Game) {
  game.profiler.enabled = true;
  game.step();
  return game.profiler.timings().map(({ system, calls }) => `${system} ${calls}`).sort();
}

Deno.test("listing every feature again changes nothing, after a restart too", () => {
  using once = Game.boot({ features: everything() });
  const spelledOut = [installPhysics({ rapier, gravity: [0, -9.81, 0] })];
  using twice = Game.boot({ features: [everything(), everything(), spelledOut] });
  twice.restart();
  assertEquals(systemsRunBy(twice), systemsRunBy(once));
  assertEquals(twice.digest(), once.digest());
});

const WITH_OTHER_OPTIONS = {
  "culling": installCulling({ activeDistance: 1 }),
  "voxels": installVoxels(() => makeBlocks()),
  "voxel navigation": installVoxelNavigation({ radius: 1 }),
  "physics": installPhysics({ rapier, gravity: [0, -1, 0] }),
  "voxel collision": installVoxelCollision({ friction: 0.123 }),
  "rendering": installRender({ assets: new Assets() }),
  "daylight": installDaylight({ time: 3 }),
  "particles": installParticles({ maxParticles: 1 }),
  "voxel rendering": installVoxelRender({ budget: 1 }),
};

for (const [name, other] of Object.entries(WITH_OTHER_OPTIONS)) {
  Deno.test(`listing ${name} again with other options is refused`, () => {
    const message = `Cannot install ${name} twice: the game already has it, with other options`;
    assertThrows(() => Game.boot({ features: [everything(), other] }), Error, message);
  });
}
