// Each run adds 1 to the x of 100,000 entities, which it finds one by one from their handles.
import { Schedules, type World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import * as koota from "koota";
import { type BenchCase, compare, sum, warmGame } from "./harness.ts";

const COUNT = 100_000;

function basalt(): BenchCase {
  function nudge(world: World): void {
    for (let index = 0; index < COUNT; index++) world.get(entities[index], Transform).x += 1;
  }
  const game = warmGame([(game) => game.addSystem(Schedules.fixedUpdate, nudge)]);
  const { world } = game;
  const entities = world.spawnMany(COUNT, () => [Transform]);
  return {
    run: () => game.step(),
    checksum: () => sum(entities.map((entity) => world.get(entity, Transform).x)),
  };
}

/** Its trait has the ten fields of a `Transform`. `get` copies them out, and `set` writes one back. */
function koo(): BenchCase {
  const position = { x: 0, y: 0, z: 0 };
  const rotation = { qx: 0, qy: 0, qz: 0, qw: 1 };
  const Pose = koota.trait({ ...position, ...rotation, scaleX: 1, scaleY: 1, scaleZ: 1 });
  const world = koota.createWorld();
  const entities = Array.from({ length: COUNT }, () => world.spawn(Pose));
  return {
    run() {
      for (let index = 0; index < COUNT; index++) {
        const entity = entities[index];
        entity.set(Pose, { x: entity.get(Pose)!.x + 1 });
      }
    },
    checksum: () => sum(entities.map((entity) => entity.get(Pose)!.x)),
  };
}

compare("get and write 100k", (runs) => runs * COUNT, { basalt: basalt(), koota: koo() });
