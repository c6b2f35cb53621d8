/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { type Feature, type Game, Schedules } from "@basalt/core";
import { LocalNetwork, NetClient, NetServer, protocol } from "@basalt/core/net";
import { Inspector } from "@basalt/ui";
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { act } from "preact/test-utils";
import { Action, boot, eachStep, Health, pointsOf, Score, Scored } from "./fixtures.ts";
import { Page } from "./page.ts";

/** A recording of 130 ticks, which scores 7. */
function recordingOf(...features: Feature[]): Uint8Array {
  using game = boot(...features);
  const recorder = game.record();
  game.step(5);
  game.send(new Scored(7));
  game.step(125);
  return recorder.stop();
}

/** A player's game, which has 3 points at tick 10. */
function playersGame(page: Page, ...features: Feature[]): Game {
  const game = boot(...features);
  game.send(new Scored(3));
  game.step(10);
  page.mount(game, <Inspector />);
  return game;
}

function fileOf(bytes: Uint8Array, name: string, size = bytes.length): object {
  return { name, size, arrayBuffer: () => Promise.resolve(bytes.slice().buffer) };
}

async function drop(page: Page, bytes: Uint8Array, name = "bug.basalt", size?: number) {
  const dataTransfer = { types: ["Files"], files: [fileOf(bytes, name, size)] };
  const event = page.fire(page.root, "drop", { dataTransfer });
  await act(() => Promise.resolve());
  return event;
}

Deno.test("a dropped recording asks a player first, and the player's game can come back", async () => {
  await using page = new Page();
  using game = playersGame(page);
  const digest = game.digest();
  assert((await drop(page, recordingOf(), "<b>bug</b>")).defaultPrevented);
  assertStringIncludes(page.text, "Open <b>bug</b> in place of your game?");
  page.click("Cancel");
  assertEquals([page.text, game.digest()], ["", digest]);

  await drop(page, recordingOf());
  page.click("Open it");
  assertEquals([game.world.tick, game.world.clock.paused, game.timeline!.lastTick], [0, true, 130]);
  page.do(() => game.timeline!.seek(100));
  assertEquals(pointsOf(game.world), 7);
  await drop(page, recordingOf(), "second.basalt");
  await drop(page, new Uint8Array(9), "style.css");
  assertStringIncludes(page.text, "style.css was not opened");
  assertStringIncludes(page.text, "Return to my game");
  page.click("Dismiss");
  page.click("Close");
  assertStringIncludes(page.text, "Viewing second.basalt");
  page.click("Return to my game");
  assertEquals([page.text, game.digest(), game.timeline], ["", digest, undefined]);
  assertFalse(game.world.clock.paused);
});

Deno.test("a game that saves as the page closes saves the player's game, not the recording", async () => {
  await using page = new Page();
  const saved: number[] = [];
  page.window.addEventListener("pagehide", () => saved.push(pointsOf(game.world)));
  using game = playersGame(page);
  await drop(page, recordingOf());
  page.click("Open it");
  page.fire(page.root, "pagehide");
  await drop(page, recordingOf());
  page.click("Open it");
  page.click("Discard my game");
  page.fire(page.root, "pagehide");
  assertEquals(saved, [3, 0]);
});

Deno.test("a bad, foreign or diverging file gets its reason, and the game and its past stay", async () => {
  class Mana {
    level = 1;
  }
  const bonus = (points: number) =>
    eachStep(function addBonus(world) {
      if (world.tick === 70) world.resource(Score).points += points;
    });
  const foreign: Feature = (game) =>
    game.register({ Mana }).addSystem(Schedules.startup, (world) => world.insert(new Mana()));
  await using page = new Page();
  using game = playersGame(page, bonus(1));
  game.keepHistory();
  game.step(5);
  const digest = game.digest();
  const files = [
    [new TextEncoder().encode("hello"), "recording"],
    [new Uint8Array(), "empty"],
    [game.save(), "save"],
    [recordingOf(bonus(1)).slice(0, -9), "truncated"],
    [recordingOf(bonus(1), foreign), "Mana"],
    [recordingOf(bonus(2)), "diverged at tick 120"],
  ] as const;
  for (const [bytes, reason] of files) {
    await drop(page, bytes);
    if (page.text.includes("Open it")) page.click("Open it");
    const [, message] = page.find("[role=alert]").textContent.split("the game is as it was.");
    assertStringIncludes(message, reason);
    assertEquals([game.digest(), game.world.clock.paused], [digest, false]);
    assertEquals([game.timeline!.firstTick, game.timeline!.lastTick], [10, 15]);
  }
  page.click("Open anyway");
  page.do(() => game.timeline!.seek(130));
  assertEquals(pointsOf(game.world), 8);
  page.click("Return to my game");
  assertEquals([game.digest(), game.timeline!.firstTick], [digest, 10]);
});

Deno.test("a huge file is not read, and a drop that the game handles is left to it", async () => {
  await using page = new Page();
  using _game = playersGame(page);
  await drop(page, recordingOf(), "film.mp4", 2 ** 30);
  assertStringIncludes(page.text, "film.mp4 cannot be read. It is over 256 MiB");
  page.click("Dismiss");
  assertFalse(
    page.fire(page.root, "drop", { dataTransfer: { types: ["text/plain"] } }).defaultPrevented,
  );
  page.window.addEventListener("drop", (event) => event.preventDefault());
  await drop(page, recordingOf());
  assertEquals(page.text, "");
});

Deno.test("a network client is told why it has no history, and keeps running", async () => {
  await using page = new Page();
  using host = boot();
  using game = boot();
  const rules = protocol("Scores", { actions: [Action], components: [Health] });
  const server = new NetServer(host, rules);
  const network = new LocalNetwork();
  new NetClient(game, rules, { connect: () => network.connect(server) });
  network.step([host, game], 30);
  page.mount(game, <Inspector open />);
  page.click("Keep history");
  assertStringIncludes(page.find("[role=alert]").textContent, "client");
  await drop(page, recordingOf());
  if (page.text.includes("Open it")) page.click("Open it");
  assertStringIncludes(page.find(".basalt-file-status [role=alert]").textContent, "client");
  assertEquals([game.timeline, game.world.clock.paused], [undefined, false]);
});
