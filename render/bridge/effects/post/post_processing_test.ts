import { type Feature, Game, Schedules } from "@basalt/core";
import { Camera, Transform } from "@basalt/scene";
import { assertEquals, assertThrows } from "@std/assert";
import { type GraphicsDevice, installRender, Stage, Viewer } from "../../mod.ts";
import { installPostProcessing, PostProcessing } from "./post_processing.ts";

const settingsOf = ({ toneMapping, exposure, bloom }: PostProcessing) => ({
  toneMapping,
  exposure,
  bloom,
});

/** What the rasteriser would make of a grey in the game's scene, or undefined if it is left alone. */
function mapGrey(game: Game, grey: number): number | undefined {
  const hook = Reflect.get(game.world.resource(Stage).scene, Symbol.for("basalt.post"));
  const toneMap = hook.toneMapper();
  const color = new Float64Array(3).fill(grey);
  toneMap?.(color);
  return toneMap && color[0];
}

Deno.test("post-processing is off by default, and may be listed before rendering", () => {
  using game = Game.boot({ features: [installPostProcessing(), installRender()] });
  const post = game.world.resource(PostProcessing);
  assertEquals(settingsOf(post), { toneMapping: "none", exposure: 1, bloom: false });
  assertEquals(mapGrey(game, 3), undefined);
  post.toneMapping = "reinhard";
  assertEquals([3, -1, NaN].map((grey) => mapGrey(game, grey)), [0.75, 0, 0]);
});

Deno.test("a rule that changes the settings changes no digest, and a game without them loads the save", () => {
  const flash: Feature = (game) =>
    game.addSystem(Schedules.fixedUpdate, function flash(world) {
      const post = world.tryResource(PostProcessing);
      if (post) post.exposure += 1;
    });
  using plain = Game.boot({ seed: 1, features: [installRender(), flash] });
  using game = Game.boot({ seed: 1, features: [installRender(), flash, installPostProcessing()] });
  plain.step(3);
  game.step(3);
  assertEquals(mapGrey(game, 1), 4);
  assertEquals(game.digest(), plain.digest());
  plain.load(game.save());
  assertEquals(plain.digest(), game.digest());
});

Deno.test("settings outlast a restore, a rewind and a load, but not a restart", () => {
  using game = Game.boot({ features: [installRender(), installPostProcessing({ exposure: 2 })] });
  const snapshot = game.snapshot();
  const saved = game.save();
  game.world.resource(PostProcessing).exposure = 3;
  game.rewind(snapshot);
  game.restore(snapshot);
  game.load(saved);
  assertEquals(mapGrey(game, 1), 3);
  game.restart();
  assertEquals(mapGrey(game, 1), 2);
});

Deno.test("a game's own device is called as it is without post-processing", () => {
  using game = Game.boot({ features: [installRender(), installPostProcessing({ bloom: true })] });
  game.world.spawn([Transform, Camera]);
  const counts: number[] = [];
  const device = { width: 8, height: 8, render: (...all: unknown[]) => counts.push(all.length) };
  new Viewer(game, device as Partial<GraphicsDevice> as GraphicsDevice).draw();
  assertEquals(counts, [2]);
});

Deno.test("a bad setting is refused, and changes nothing", () => {
  const post = new PostProcessing({ toneMapping: "agx", exposure: 2, bloom: { radius: 0.5 } });
  const before = settingsOf(post);
  const refusals: [object, string][] = [
    [{ toneMapping: "ACES" }, 'toneMapping must be one of "none", "neutral", "aces"'],
    [{ toneMapping: 4 }, "toneMapping must be one of"],
    [{ exposure: -1 }, "exposure must be"],
    [{ exposure: NaN }, "exposure must be"],
    [{ exposure: 1e39 }, "exposure must be at most"],
    [{ bloom: 0.5 }, "bloom must be true, false or"],
    [{ bloom: { strength: -1 } }, "strength must be"],
    [{ bloom: { threshold: "1" } }, "threshold must be"],
    [{ bloom: { radius: 8 } }, "radius must be at most 1"],
    [{ bloom: { intensity: 1 } }, 'there is no option "intensity"'],
  ];
  for (const [options, cause] of refusals) {
    assertThrows(() => Object.assign(post, options), Error, cause);
    assertThrows(() => installPostProcessing(options), Error, cause);
  }
  assertThrows(() => Object.assign(post.bloom, { strength: -1 }), Error, "strength must be");
  assertThrows(() => post.applyTo({} as never), Error, "must be a THREE.Scene");
  assertEquals(settingsOf(post), before);
});

Deno.test("the feature needs rendering, and is listed twice only with equal options", () => {
  const boot = (...features: Feature[]) => Game.boot({ features }).dispose();
  const glow = installPostProcessing({ bloom: true });
  boot(installRender(), glow, installPostProcessing({ bloom: {} }));
  assertThrows(() => boot(installRender(), glow, installPostProcessing()), Error, "twice");
  assertThrows(() => boot(glow), Error, "it needs installRender()");
});

Deno.test("one field of the bloom can be assigned, and no other game sees it", () => {
  const features = [installRender(), installPostProcessing({ bloom: { radius: 0.5 } })];
  using game = Game.boot({ features });
  const post = game.world.resource(PostProcessing);
  if (post.bloom) post.bloom.strength = 2;
  assertEquals(post.bloom, { strength: 2, threshold: 1, radius: 0.5 });
  using other = Game.boot({ features });
  const { bloom } = other.world.resource(PostProcessing);
  assertEquals(bloom, { strength: 0.5, threshold: 1, radius: 0.5 });
});
