import { AudioMixer } from "@basalt/audio";
import { assertPicture } from "@basalt/backend/testing";
import { Game, type World } from "@basalt/core";
import { LocalNetwork, NetClient, NetServer } from "@basalt/core/net";
import { Stage } from "@basalt/render";
import { Particles } from "@basalt/render/effects";
import { InstancedMesh } from "@basalt/render/three";
import { assetKey, Renderable, Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { decode } from "fast-png";
import { Join } from "../../examples/frontier/events.ts";
import { frontier } from "../../examples/frontier/game.ts";
import { Zombie } from "../../examples/frontier/horde.ts";
import { makeAssets } from "../../examples/frontier/make_assets/main.ts";
import { Calendar } from "../../examples/frontier/nights.ts";
import { FRONTIER } from "../../examples/frontier/online.ts";
import { Blood, Flame, Rubble } from "../../examples/frontier/presentation/effects.ts";
import { Corpse, figureOf } from "../../examples/frontier/presentation/figures.ts";
import { presentation, Viewpoint } from "../../examples/frontier/presentation/presentation.ts";
import { Action, BODY } from "../../examples/frontier/shared.ts";
import { assertParticlesShow, assertPictureFollowsState, SMALL } from "../pictures/fixtures.ts";
import {
  assets,
  bootDusk,
  bootFrontier,
  raiseZombie,
  rapier,
} from "../pictures/frontier_scenes.ts";

const NEAR = 24;

const heard = (world: World) => new Set(world.resource(AudioMixer).played.map(({ name }) => name));

/** How many visible renderables have this mesh or material. */
function shown(world: World, name: string): number {
  let count = 0;
  world.query(Renderable).each((_entity, { mesh, material, visible }) => {
    if (visible && [mesh, material].includes(assetKey(name))) count++;
  });
  return count;
}

function until(step: () => void, isSo: () => unknown): void {
  for (let tick = 0; !isSo(); tick++) {
    assert(tick < 1200, `it never came about that ${isSo}`);
    step();
  }
}

Deno.test("the assets are what their script makes", async () => {
  const folder = new URL("../../examples/frontier/assets/", import.meta.url);
  const made = await makeAssets();
  assertEquals(
    [...Deno.readDirSync(folder)].map(({ name }) => name).sort(),
    [...made.keys()].sort(),
  );
  for (const [name, bytes] of made) {
    // Compressed bytes may differ between versions of zlib.
    const read = (file: Uint8Array) => [...name.endsWith(".png") ? decode(file).data : file].join();
    const stored = Deno.readFileSync(new URL(name, folder));
    assert(read(stored) === read(bytes), `${name} is out of date. Run deno task frontier:assets`);
  }
});

Deno.test("the fight at dusk looks as stored, and has the headless digest", async () => {
  using game = bootDusk(64);
  using headless = bootDusk();
  await assertPicture(game, new URL("../pictures/frontier.png", import.meta.url), SMALL);
  await assertParticlesShow(game, Flame);
  for (const each of [game, headless]) each.step(120);
  assertEquals(game.digest(), headless.digest());
  for (const name of ["horn", "battle", "groan", "swing", "bow", "hit", "hurt"]) {
    assert(heard(game.world).has(name), name);
  }
});

Deno.test("digging shows an outline, cracks and rubble, and the picture survives a load", async () => {
  using game = bootFrontier({ kit: { dirt: 1 } }, NEAR);
  using fresh = bootFrontier({ kit: { dirt: 1 } }, NEAR);
  const { world } = game;
  const step = () => game.step();
  game.step(5);
  assertEquals([shown(world, "outline"), shown(world, "head"), shown(world, "fist")], [0, 0, 1]);
  world.axes(Action).addDelta("lookY", -0.7);
  world.buttons(Action).setPressed("attack", true);
  for (const stage of [0, 1, 2]) until(step, () => shown(world, `cracks_${stage}`));
  assertEquals(shown(world, "outline"), 1);
  until(step, () => heard(world).has("pickup"));
  world.buttons(Action).setPressed("attack", false);
  game.step(10);
  await assertParticlesShow(game, Rubble);
  world.buttons(Action).tap("use");
  game.step(60);
  assertEquals(heard(world), new Set(["calm", "crickets", "swing", "dig", "pickup", "place"]));
  await assertPictureFollowsState(game, fresh);
});

Deno.test("a torch has a flame until it is dug", () => {
  using game = bootFrontier({}, NEAR);
  const blocks = game.world.resource(VoxelWorld);
  const flames = () => game.world.resource(Particles).countOf(Flame);
  blocks.edit(-2, blocks.heightAt(-2, -2), -2, "torch");
  game.step(120);
  assert(flames() > 2 && flames() < 10, `${flames()} flames`);
  blocks.edit(-2, blocks.heightAt(-2, -2), -2, "empty");
  game.step(90);
  assertEquals(flames(), 0);
});

Deno.test("a horde of 500 is drawn as instances", () => {
  using game = bootFrontier({ startHour: 19, firstHorde: 500, nightSeconds: 6 }, NEAR);
  until(() => game.step(), () => game.world.query(Zombie).count() === 500);
  game.step();
  const counts: number[] = [];
  game.world.resource(Stage).scene.traverse((object) => {
    if (object instanceof InstancedMesh && object.count >= 500) counts.push(object.count);
  });
  assertEquals(counts.sort((a, b) => a - b), [500, 500, 500, 1000]);
});

Deno.test("on a client a zombie walks, flashes when hit and falls, and a friend is seen", () => {
  const features = frontier({ rapier, players: 0, startHour: 19, firstHorde: 0 });
  const drawn = presentation(assets, { isOnline: true, viewDistance: NEAR });
  using host = Game.boot({ features, seed: 1 });
  using game = Game.boot({ features: [...features, ...drawn] });
  const { world } = game;
  const server = new NetServer(host, FRONTIER, {
    onJoin: ({ seat, playerId }) => host.send(new Join(seat, playerId)),
  });
  const network = new LocalNetwork({ latency: 0.03 });
  const client = new NetClient(game, FRONTIER, { connect: () => network.connect(server) });
  const step = () => network.step([host, game]);
  until(step, () => client.character !== undefined);
  world.resource(Viewpoint).seat = client.seat;
  until(step, () => shown(world, "sword") === 1 && shown(world, "head") === 0);
  const feet = world.get(client.character!, Transform).y;
  assertAlmostEquals(world.resource(Stage).camera.position.y, feet + BODY.eyeHeight, 0.1);

  raiseZombie(host, 0.5, -9.5);
  const legAngle = () => {
    const zombie = world.query(Zombie).first();
    const figure = zombie === undefined ? undefined : figureOf(world, zombie);
    return figure ? world.get(figure.leftLeg[0], Transform).pitch : 0;
  };
  until(step, () => legAngle() > 0.4);
  until(step, () => legAngle() < -0.4);
  assertEquals(shown(world, "hurt"), 0);
  world.buttons(Action).setPressed("attack", true);
  until(step, () => shown(world, "hurt") > 0);
  assert(world.resource(Particles).countOf(Blood) > 0);
  until(step, () => world.query(Corpse).count() === 1);
  world.buttons(Action).setPressed("attack", false);
  until(
    step,
    () =>
      world.query(Corpse, Transform).eachUntil((_entity, _corpse, at) => at.pitch > 1.5) !==
        undefined,
  );
  until(step, () => shown(world, "zombie_body") === 0);

  host.send(new Join(5, "friend"));
  until(step, () => shown(world, "head") === 1);
  world.axes(Action).setValue("moveZ", -1);
  host.world.resource(Calendar).hours = 4.99;
  until(
    step,
    () => ["swing", "hit", "groan", "step", "win", "calm"].every((name) => heard(world).has(name)),
  );
});
