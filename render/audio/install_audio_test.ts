import { Game, type GameBuilder, Schedules, type World } from "@basalt/core";
import { Transform, Volumes } from "@basalt/scene";
import { assert, assertEquals, assertRejects, assertStrictEquals, assertThrows } from "@std/assert";
import { AudioMixer, installAudio, loadSounds, playSound, SoundSource } from "./mod.ts";

const audio = installAudio({ sounds: ["hit", "fire"] });

function rule(world: World): void {
  const entity = world.spawn([Transform({ x: world.random.next() }), new SoundSource("fire")]);
  playSound(world, "hit", { at: entity, pitch: [0.5, 2] });
  world.tryResource(AudioMixer)?.playMusic("fire");
}

Deno.test("sound in a rule changes no digest, and its save loads without audio", () => {
  const rules = (game: GameBuilder) => game.addSystem(Schedules.fixedUpdate, rule);
  using silent = Game.boot({ features: [rules] });
  using loud = Game.boot({ features: [audio, rules] });
  silent.step(20);
  loud.step(20);
  assertEquals(loud.digest(), silent.digest());
  silent.load(loud.save());
  assertEquals(loud.digest(), silent.digest());
  const hits = loud.world.resource(AudioMixer).played.filter(({ name }) => name === "hit");
  assertEquals(new Set(hits.map(({ pitch }) => pitch)).size, 20);
  assert(hits.every(({ pitch }) => pitch >= 0.5 && pitch <= 2));
});

Deno.test("playing sounds adds nothing to a save", () => {
  using game = Game.boot({ features: [audio] });
  const entity = game.world.spawn([Transform]);
  const before = game.save();
  playSound(game.world, "hit", { at: entity, pitch: [0.5, 2] });
  game.world.resource(AudioMixer).playMusic("fire");
  game.world.add(entity, new SoundSource("fire", { loop: true }));
  game.present();
  assertEquals(game.save(), before);
});

Deno.test("played keeps the latest 1,024 sounds, and copies their points", () => {
  using game = Game.boot({ features: [audio] });
  const at: [number, number, number] = [0, 0, 0];
  for (; at[0] < 3000; at[0]++) playSound(game.world, "hit", { at });
  const { played } = game.world.resource(AudioMixer);
  assertEquals(
    played.map(({ position }) => position![0]),
    Array.from({ length: 1024 }, (_, index) => 1976 + index),
  );
});

Deno.test("a source starts once for each entity, and again when it is replaced", () => {
  using game = Game.boot({ features: [audio] });
  const { world } = game;
  const mixer = world.resource(AudioMixer);
  const shared = new SoundSource("fire", { loop: true });
  const [first, second] = world.spawnMany(2, () => [shared]);
  game.step(3);
  game.present();
  assertEquals(mixer.played.map(({ entity }) => entity), [first, second]);
  world.add(first, new SoundSource("hit", { loop: true }));
  world.remove(second, SoundSource);
  game.step();
  assertEquals(mixer.loops, ["hit"]);
});

Deno.test("an unknown name is an error, and changes nothing", () => {
  using game = Game.boot({ features: [audio] });
  const mixer = game.world.resource(AudioMixer);
  const message = 'there is no sound "hot". The sounds are "hit", "fire"';
  assertThrows(() => playSound(game.world, "hot"), Error, message);
  assertThrows(() => mixer.playMusic("hot"), Error, message);
  assertEquals([mixer.played, mixer.music], [[], undefined]);

  game.world.spawn([new SoundSource("hot")]);
  game.world.spawn([new SoundSource("fire", { loop: true })]);
  assertThrows(() => game.step(), Error, message);
  assertEquals(mixer.loops, ["fire"]);
  game.step();
});

Deno.test("bad options are refused by name", async () => {
  using game = Game.boot({ features: [audio] });
  const mixer = game.world.resource(AudioMixer);
  const play = (options: object) => () => playSound(game.world, "hit", options);
  const loaded = await loadSounds({});
  const cases: [() => unknown, string][] = [
    [play({ volume: NaN }), "volume must be"],
    [play({ pitch: 0 }), "pitch must be"],
    [play({ pitch: [2, 1] }), "pitch[1] must be at least 2"],
    [play({ range: -1 }), "range must be"],
    [play({ bus: "ui" }), "bus must be"],
    [play({ at: [0, NaN, 0] }), "at[1] must be"],
    [play({ at: { x: 1 } }), "at must be an entity or [x, y, z]"],
    [play({ at: Transform({ x: 1 }) }), "For a Transform, pass its entity"],
    [play({ loop: true }), "new SoundSource(name, { loop: true })"],
    [() => installAudio(loaded as never), "Write installAudio({ sounds })"],
    [() => installAudio(["hit"] as never), "Write installAudio({ sounds })"],
    [() => installAudio(loadSounds({}) as never), "{ sounds: await loadSounds(files) }"],
    [() => mixer.playMusic("hit", { fade: -1 }), "fade must be"],
    [() => new SoundSource("fire").volume = -1, "volume must be"],
    [() => installAudio({ sounds: [], maxVoices: 257 }), "maxVoices must be"],
    [() => installAudio({ sounds: loadSounds({}) as never }), "await loadSounds()"],
    [() => Game.boot().world.resource(AudioMixer), "Add installAudio("],
  ];
  for (const [call, message] of cases) assertThrows(call, Error, message);
  assertEquals(mixer.played, []);
  await assertRejects(
    () => loadSounds({ hit: "hit.wav" }, { base: "assets" }),
    Error,
    "Pass { base: import.meta.url }",
  );
  await assertRejects(() => loadSounds({ hit: 3 as never }), Error, '"hit" must be a URL');
});

Deno.test("it keeps the game's own Volumes, and may be listed twice", () => {
  const volumes = new Volumes();
  const again = installAudio({ sounds: ["hit", "fire"] });
  using game = Game.boot({ features: [({ world }) => world.insert(volumes), audio, again] });
  assertStrictEquals(game.world.resource(Volumes), volumes);
  const features = [audio, installAudio({ sounds: [] })];
  assertThrows(() => Game.boot({ features }), Error, "Cannot install audio twice");
});

Deno.test("with no page and no decoder, a path needs no base", async () => {
  assertEquals((await loadSounds({ score: "assets/score.wav" })).names, ["score"]);
});
