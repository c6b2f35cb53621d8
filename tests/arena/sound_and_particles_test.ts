import { AudioMixer } from "@basalt/audio";
import { Game } from "@basalt/core";
import { Particles } from "@basalt/render/effects";
import { Transform } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { BuySkill, LeaveShop } from "../../examples/arena/events.ts";
import { Fighter, fighterBundle, Foe, heroOf } from "../../examples/arena/fighter.ts";
import { arena, type ArenaOptions } from "../../examples/arena/game.ts";
import { loadAudio } from "../../examples/arena/presentation/audio.ts";
import { Flame, Slash } from "../../examples/arena/presentation/effects.ts";
import { loadModels, presentation } from "../../examples/arena/presentation/presentation.ts";
import { Action, Phase, Progress } from "../../examples/arena/shared.ts";
import { Smoke, Sparks } from "../../examples/common/particles.ts";
import { pixelsApart, pixelsOf } from "../pictures/fixtures.ts";
import { EXAMPLE, parts } from "./fixtures.ts";

const shown = [
  ...presentation(parts.level, await loadModels(EXAMPLE), { shadowSize: 0 }),
  ...await loadAudio(),
];

function boot(options: Partial<ArenaOptions>): Game {
  return Game.boot({ features: [arena({ ...parts, ...options }), shown], seed: 1 });
}

/** The names of what was played since the last call. */
function heard({ world }: Game): string[] {
  const mixer = world.resource(AudioMixer);
  const names = mixer.played.map(({ name }) => name);
  mixer.clearPlayed();
  return names;
}

Deno.test("a strike is heard where it lands, and shows a slash and sparks", async () => {
  using game = boot({ waves: false });
  const { world } = game;
  const particles = world.resource(Particles);
  game.step(2);
  assertEquals(heard(game), ["battle"]);
  const { x, z } = world.get(heroOf(world)!, Transform);
  world.spawn([fighterBundle("raider", { x, z: z - 1.5 }), new Foe(0, 1e9)]);
  world.buttons(Action).tap("strike");
  game.step(14);

  const hit = world.resource(AudioMixer).played.find(({ name }) => name === "hit")!;
  assertAlmostEquals(hit.position![2], z - 1.5, 0.3);
  assertEquals(heard(game).filter((name) => name !== "step"), ["swing", "hit"]);
  for (const effect of [Slash, Sparks, Flame]) assert(particles.countOf(effect) > 0);
  const withParticles = await pixelsOf(game);
  particles.clear();
  assert(pixelsApart(withParticles, await pixelsOf(game)) > 100);
});

Deno.test("the hero's feet are heard only while it runs, and a roll raises dust", () => {
  using game = boot({ waves: false });
  const { world } = game;
  game.step(30);
  assertEquals(heard(game), ["battle"]);
  world.axes(Action).setValue("moveZ", -1);
  game.step(52); // A stride and a half.
  assertEquals(heard(game), ["step", "step", "step"]);
  world.buttons(Action).tap("roll");
  game.step(20);
  assertEquals(heard(game), ["land"]);
  assert(world.resource(Particles).countOf(Smoke) > 0);
});

Deno.test("the music follows the phase, and only a paid purchase is heard", () => {
  using game = boot({});
  const { world } = game;
  const isAnnounced = (name: string) => !["step", "swing", "hurt"].includes(name);
  while (world.state(Phase) !== Phase.shopping) {
    for (const foe of world.query(Foe).entities()) world.despawn(foe);
    game.step();
  }
  world.resource(Progress).gold = 30;
  game.send(new BuySkill("Might"));
  game.send(new BuySkill("Vigour"));
  game.step(2);
  assertEquals(heard(game).filter(isAnnounced), ["battle", "horn", "calm", "pickup"]);

  world.get(heroOf(world)!, Fighter).health = 1;
  game.send(new LeaveShop());
  while (world.state(Phase) !== Phase.lost) game.step();
  game.step(2);
  assertEquals(heard(game).filter(isAnnounced).sort(), ["battle", "horn", "lose"]);
  assertEquals(world.resource(AudioMixer).music, undefined);

  game.load(game.save());
  game.step(2);
  assertEquals(heard(game), []);
});

Deno.test("sound and particles leave the bot's fight as it is", () => {
  using game = boot({ bot: true });
  using headless = Game.boot({ features: arena({ ...parts, bot: true }), seed: 1 });
  for (const each of [game, headless]) each.step(400);
  assert(heard(game).includes("coin"));
  assertEquals(game.digest(), headless.digest());
});
