/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { type Feature, type Game, Schedules, type World } from "@basalt/core";
import { LocalNetwork, NetClient, NetServer, protocol } from "@basalt/core/net";
import { Transform } from "@basalt/scene";
import { bind, GameMenu, play, type PlayOptions } from "@basalt/ui";
import {
  assert,
  assertEquals,
  assertFalse,
  assertRejects,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { Action, boot, eachStep, pointsOf, Score, Scored, Status } from "./fixtures.ts";
import { Page } from "./page.ts";

const OFFER = "Replay the last";

async function start(page: Page, game: Game, options: Partial<PlayOptions<object>> = {}) {
  return await play({
    game,
    root: page.root,
    open: () => ({}),
    view: () => ({ draw() {}, resize() {} }),
    input: [bind(Action, { buttons: { jump: ["Space"] } })],
    history: true,
    ...options,
  });
}

/** A version of a game's code in which each jump scores. */
function version(points: number, ...features: Feature[]): Game {
  return boot(
    eachStep((world) => {
      if (world.buttons(Action).justPressed("jump")) world.resource(Score).points += points;
    }),
    ...features,
  );
}

function throwAt(tick: number): Feature {
  return eachStep((world) => {
    if (world.tick === tick) throw new Error("the rope broke");
  });
}

function jump(page: Page, frames = 10): void {
  page.keyDown("Space");
  page.keyUp("Space");
  page.animate(frames);
}

/** Jumps once, and twice more in the last five of 400 ticks. */
async function playFirstVersion(page: Page, options: Partial<PlayOptions<object>> = {}) {
  const playing = await start(page, version(1), options);
  page.animate();
  for (const frames of [200, 100, 100]) jump(page, frames);
  assertEquals(stateOf(playing.game), [400, 3]);
  return playing;
}

function stateOf({ world }: Game): number[] {
  return [world.tick, pointsOf(world)];
}

function finishReplay(page: Page): void {
  for (let frame = 0; page.text.includes("Replaying"); frame++) {
    assert(frame < 400, "the replay does not end");
    page.animate();
  }
}

Deno.test("play keeps history only on request outside serve, within the given limits", async () => {
  await using page = new Page();
  const playing = await start(page, boot(), { history: undefined });
  assertEquals(playing.game.timeline, undefined);
  await start(page, boot(), { history: { seconds: 1 } });
  page.animate(600);
  assert(playing.game.timeline!.firstTick > 200);
  await start(page, boot(), { history: false });
  assertEquals([playing.game.timeline, page.text], [undefined, ""]);
  using other = boot();
  for (
    const [history, cause] of [
      [60, "history must be true, false or limits"],
      [{ seconds: -1 }, "history.seconds must be"],
      [{ minutes: 1 }, "minutes"],
    ] as const
  ) await assertRejects(() => start(page, other, { history: history as never }), Error, cause);
  await playing.stop();
});

Deno.test("a game that cannot be saved runs on, from the start or from later", async () => {
  class Unregistered {}
  for (const tick of [0, 5]) {
    await using page = new Page();
    const game = boot(
      eachStep((world) => world.tick === tick && world.insert(new Unregistered())),
      throwAt(300),
    );
    if (tick === 0) game.world.insert(new Unregistered());
    const playing = await start(page, game);
    page.animate(300);
    assertEquals([game.world.tick, page.errors], [299, []]);
    page.animate();
    assertStringIncludes(page.text, "the rope broke");
    await playing.stop();
  }
});

Deno.test("a game that is or becomes a network client runs on, and is offered no replay", async () => {
  const shared = protocol("Shared", { components: [Transform] });
  for (const when of ["at boot", "after an edit", "in the replay"]) {
    await using page = new Page();
    using host = boot();
    host.world.spawn([Transform({ x: 7 })]);
    const server = new NetServer(host, shared);
    const network = new LocalNetwork();
    const game = boot();
    const connect = () => new NetClient(game, shared, { connect: () => network.connect(server) });
    await playFirstVersion(page);
    if (when === "at boot") connect();
    const playing = await start(page, game);
    if (when === "in the replay") page.keyDown("F2");
    page.animate(3);
    if (when !== "at boot") connect();
    for (let frame = 0; frame < 30; frame++) {
      network.step([host]);
      page.animate();
    }
    page.keyDown("F2");
    assertEquals([game.timeline, page.text, page.errors], [undefined, "", []], when);
    assertEquals(game.world.single(Transform).x, 7);
    await playing.stop();
  }
});

Deno.test("a step that throws is undone, and the picture follows a seek", async () => {
  await using page = new Page();
  const drawn: number[] = [];
  let updatedTick = 0;
  const noteUpdate: Feature = (game) =>
    game.addSystem(Schedules.update, (world) => updatedTick = world.tick, { transient: true });
  const view = () => ({ draw: () => drawn.push(updatedTick), resize() {} });
  const playing = await start(page, version(1, throwAt(30), noteUpdate), { view });
  page.animate(30);
  jump(page);
  assertEquals(stateOf(playing.game), [29, 0]);
  assertStringIncludes(page.text, "went back to the start of the step that threw");

  // As the inspector's Step button does.
  assertThrows(() => playing.game.step(), Error, "the rope broke");
  page.animate();
  assertEquals(stateOf(playing.game), [29, 0]);

  drawn.length = 0;
  page.do(() => playing.game.timeline!.seek(12));
  page.animate(5);
  assertEquals([drawn, playing.game.timeline!.lastTick], [[12], 29]);
  assertStringIncludes(page.text, "the rope broke");
  playing.game.resume();
  page.click("Play on");
  page.animate(4);
  assertEquals([playing.game.world.tick, page.text], [15, ""]);
  await playing.stop();
});

Deno.test("an error in an update system stops the game once, whatever is sought", async () => {
  await using page = new Page();
  function fail(world: World): void {
    if (world.tick >= 5) throw new Error("no camera");
  }
  const playing = await start(page, boot((game) => game.addSystem(Schedules.update, fail)));
  page.animate(20);
  assertStringIncludes(page.text, "The game stopped at tick 5");
  page.box.width = 300;
  page.do(() => playing.game.timeline!.seek(3));
  page.animate(3);
  assertEquals([playing.game.world.tick, page.errors.length], [3, 1]);
  await playing.stop();
});

Deno.test("F2 replays five seconds under the new code, in real time and without live input", async () => {
  await using page = new Page();
  const playing = await playFirstVersion(page);
  assertEquals(page.text, "");
  await start(page, version(10));
  assertStringIncludes(page.text, `${OFFER} 5 s`);
  page.animate();
  page.keyDown("F2");
  assertEquals(stateOf(playing.game), [100, 1]);
  jump(page, 30);
  playing.game.send(new Scored(1000));
  page.animate(15, 2000 / 60);
  assert(Math.abs(playing.game.world.tick - 160) <= 1);
  finishReplay(page);
  assertEquals(stateOf(playing.game), [400, 21]);

  // Time passes, but nobody plays.
  page.animate(50);
  await start(page, version(100));
  page.click(OFFER);
  finishReplay(page);
  assertEquals(stateOf(playing.game), [400, 201]);

  jump(page, 150);
  assertEquals([stateOf(playing.game), page.text], [[550, 301], ""]);
  await start(page, version(1000));
  page.keyDown("F2");
  assertEquals(stateOf(playing.game), [250, 101]);
  finishReplay(page);
  assertEquals(stateOf(playing.game), [550, 2101]);
  await playing.stop();
});

Deno.test("the replay has sent events and state changes, skips pauses, and can be paused", async () => {
  await using page = new Page();
  const hud = <GameMenu />;
  const playing = await start(page, version(1), { hud });
  page.animate(11);
  page.keyDown("Escape");
  playing.game.send(new Scored(5));
  page.animate(500);
  page.click("Resume");
  page.animate(10);
  playing.game.world.setState(Status.lost);
  page.animate(10);
  page.keyDown("Escape");
  page.animate(3);
  const digest = playing.game.digest();
  await start(page, version(1), { hud });
  page.keyDown("F2");
  page.animate(6);
  assertFalse(page.text.includes("Paused"));
  page.keyDown("Escape");
  const { tick } = playing.game.world;
  page.animate(20);
  assertEquals(playing.game.world.tick, tick);
  page.click("Resume");
  finishReplay(page);
  assertEquals([playing.game.digest(), playing.game.world.clock.paused], [digest, false]);

  // An event that a widget sends counts as playing.
  playing.game.send(new Scored(5));
  page.animate(30);
  await start(page, version(1), { hud });
  assertStringIncludes(page.text, `${OFFER} 1 s`);
  await playing.stop();
});

Deno.test("an error in the replay, an edit during it and Cancel lose nothing", async () => {
  await using page = new Page();
  const playing = await playFirstVersion(page);
  await start(page, version(10, throwAt(201)));
  for (const isCancelled of [true, false]) {
    page.keyDown("F2");
    page.animate(150);
    assertStringIncludes(page.text, "This happened in the replay");
    assertEquals(stateOf(playing.game), [200, 1]);
    if (isCancelled) page.click("Cancel the replay");
    else await start(page, version(10));
    assertEquals(stateOf(playing.game), [400, 3]);
  }
  for (const leave of [() => page.click("Cancel"), () => start(page, version(10))]) {
    page.keyDown("F2");
    page.animate(20);
    page.keyDown("F2");
    page.animate(20);
    await leave();
    assertEquals(stateOf(playing.game), [400, 3]);
  }
  page.keyDown("F2");
  finishReplay(page);
  assertEquals(stateOf(playing.game), [400, 21]);
  await playing.stop();
});

Deno.test("a replay whose types have changed is refused, and works once they are back", async () => {
  const withBag: Feature = (game) => {
    class Bag {}
    game.register({ Bag }).world.insert(new Bag());
  };
  await using page = new Page();
  const playing = await start(page, version(1, withBag));
  page.animate();
  jump(page);
  await start(page, version(10));
  page.keyDown("F2");
  page.click("Continue without Bag");
  page.keyDown("F2");
  page.keyDown("F2");
  assertStringIncludes(page.text, "Bag");
  assertStringIncludes(page.text, "cannot be replayed under this code");
  page.click("Dismiss");
  assertEquals([stateOf(playing.game), page.texts("[role=alert]")], [[10, 1], []]);
  await start(page, version(10, withBag));
  page.keyDown("F2");
  finishReplay(page);
  assertEquals(stateOf(playing.game), [10, 10]);
  await playing.stop();
});

Deno.test("a seek ends the replay, and a game that binds F2 keeps the key", async () => {
  await using page = new Page();
  const playing = await playFirstVersion(page);
  await start(page, version(10), { input: [bind(Action, { buttons: { jump: ["F2"] } })] });
  page.keyDown("F2");
  page.keyUp("F2");
  assertEquals([playing.game.world.tick, page.texts("kbd")], [400, []]);
  page.click(OFFER);
  page.animate(50);
  playing.game.timeline!.sample(pointsOf);
  page.animate();
  assertStringIncludes(page.text, "Replaying");
  page.do(() => playing.game.timeline!.seek(120));
  playing.game.resume();
  page.animate(150);
  assertEquals(stateOf(playing.game), [270, 1]);
  await playing.stop();
});
