import { assertPicture } from "@basalt/backend/testing";
import { Game } from "@basalt/core";
import { Animator } from "@basalt/render";
import { assetKey, Renderable, Transform } from "@basalt/scene";
import { assertEquals } from "@std/assert";
import { Fighter, fighterBundle, Foe, heroOf, Limb } from "../../examples/arena/fighter.ts";
import { arena } from "../../examples/arena/game.ts";
import { makeAssets } from "../../examples/arena/make_assets/main.ts";
import { loadModels, presentation } from "../../examples/arena/presentation/presentation.ts";
import { Action } from "../../examples/arena/shared.ts";
import { SKELETON } from "../../examples/arena/skeleton.ts";
import { SMALL } from "../pictures/fixtures.ts";
import { EXAMPLE, parts } from "./fixtures.ts";

Deno.test("the assets are what their script makes", async () => {
  const made = await makeAssets();
  assertEquals([...Deno.readDirSync(new URL("assets", EXAMPLE))].length, made.size);
  for (const [name, bytes] of made) {
    assertEquals(
      Deno.readFileSync(new URL(`assets/${name}`, EXAMPLE)),
      new Uint8Array(bytes),
      name,
    );
  }
});

Deno.test("a drawn fight plays its clips, looks as stored, and keeps the headless digest over a load", async () => {
  const rules = arena({ ...parts, bot: true });
  const clips = new Set();
  using game = Game.boot({
    features: [rules, presentation(parts.level, await loadModels(EXAMPLE), { shadowSize: 512 })],
    seed: 1,
  });
  using headless = Game.boot({ features: rules, seed: 1 });
  game.watch(() => game.world.query(Animator).each((_entity, { clip }) => clips.add(clip)));
  for (const { world } of [game, headless]) world.buttons(Action).tap("roll");
  game.step(330);
  await assertPicture(game, new URL("../pictures/arena.png", import.meta.url), SMALL);
  game.load(game.save());
  game.step(100);
  headless.step(430);
  assertEquals(game.digest(), headless.digest());
  assertEquals([...clips].sort(), [
    "ready",
    "recover",
    "roll",
    "run",
    "stagger",
    "strike",
    "windup",
  ]);
});

Deno.test("a ragdoll's limbs are drawn without copying a model", async () => {
  const assets = await loadModels(EXAMPLE);
  const features = [arena({ ...parts, waves: false }), presentation(parts.level, assets)];
  using game = Game.boot({ features });
  const { world } = game;
  game.step(2);
  const { x, z } = world.get(heroOf(world)!, Transform);
  const foe = world.spawn([fighterBundle("raider", { x, z: z - 1 }), new Foe(0, 1e9)]);
  world.get(foe, Fighter).health = 1;
  game.step();

  let copies = 0;
  const copyModel = assets.model.bind(assets);
  assets.model = (name) => (copies++, copyModel(name));
  world.buttons(Action).tap("strike");
  game.step(30);

  assertEquals(copies, 0);
  const meshes: number[] = [];
  world.query(Renderable).each((entity, { mesh }) => {
    const parent = world.parentOf(entity);
    if (parent !== undefined && world.has(parent, Limb)) meshes.push(mesh);
  });
  assertEquals(meshes.sort(), SKELETON.map(({ name }) => assetKey(`raider ${name}`)).sort());
});
