import { assert, assertEquals, assertFalse } from "@std/assert";
import { assertRefused, boot, emptyWorld, STEP, testRefusals, wrong } from "../../fixtures_test.ts";
import { actions, type Buttons, Game, Schedules, type TickInput, type World } from "../../mod.ts";

const Action = actions("Action", ["jump", "roll", "moveX", "lookX"]);

/** `v` for going down, `-` for being down and `^` for coming up. */
function jumpOf(buttons: Buttons<"jump">): string {
  return (buttons.justPressed("jump") ? "v" : "") + (buttons.pressed("jump") ? "-" : "") +
    (buttons.justReleased("jump") ? "^" : "");
}

/** A game that records what `read` gives in each step and in each frame. */
function recording<T>(read: (world: World) => T) {
  const steps: T[] = [];
  const frames: T[] = [];
  const game = boot((game) =>
    game.addSystem(Schedules.fixedUpdate, (world) => steps.push(read(world)))
      .addSystem(Schedules.update, (world) => frames.push(read(world)))
  );
  return {
    game,
    steps,
    frames,
    buttons: game.world.buttons(Action),
    axes: game.world.axes(Action),
  };
}

function recordingJump() {
  return recording((world) => jumpOf(world.buttons(Action)));
}

Deno.test("a held button has one edge each way, even when its key repeats", () => {
  const { game, steps, buttons } = recordingJump();
  for (const pressed of [true, true, false, false]) {
    buttons.setPressed("jump", pressed);
    game.step();
  }
  assertEquals(steps, ["v-", "-", "^", ""]);
});

Deno.test("a press and release between two steps is seen by exactly one", () => {
  const { game, steps, buttons } = recordingJump();
  buttons.setPressed("jump", true);
  buttons.setPressed("jump", false);
  game.step(2);
  assertEquals(steps, ["v-^", ""]);
});

Deno.test("a release and press between two steps is a new press", () => {
  const { game, steps, buttons } = recordingJump();
  buttons.setPressed("jump", true);
  game.step();
  buttons.setPressed("jump", false);
  buttons.setPressed("jump", true);
  game.step(2);
  assertEquals(steps, ["v-", "v-^", "-"]);
});

Deno.test("a per-frame system sees an edge once, in the frame whose step latched it", () => {
  const { game, frames, buttons } = recordingJump();
  buttons.setPressed("jump", true);
  for (const steps of [0, 3, 0, 1]) game.frame(steps * STEP);
  assertEquals(frames, ["", "v-", "-", "-"]);
});

Deno.test("input written in frameStart reaches that frame, and in a step, the next step", () => {
  const seen: number[][] = [];
  boot((game) =>
    game.addSystem(Schedules.frameStart, (world) => world.axes(Action).setValue("moveX", 1))
      .addSystem(Schedules.fixedUpdate, (world) => {
        const axes = world.axes(Action);
        axes.setValue("lookX", world.tick);
        seen.push([axes.value("moveX"), axes.value("lookX")]);
      })
  ).step(2);
  assertEquals(seen, [[1, 0], [1, 1]]);
});

Deno.test("deltas add up and reach exactly one step, and values stay", () => {
  const { game, steps, frames, axes } = recording((world) => {
    const axes = world.axes(Action);
    return [axes.value("moveX"), axes.delta("lookX")];
  });
  axes.setValue("moveX", 0.5);
  axes.addDelta("lookX", 1);
  game.frame(0);
  axes.addDelta("lookX", 2);
  assertEquals(axes.pendingDelta("lookX"), 3);
  game.frame(2 * STEP);
  game.frame(0);
  assertEquals(steps, [[0.5, 3], [0.5, 0]]);
  assertEquals(frames, [[0, 0], [0.5, 3], [0.5, 0]]);
  assertEquals(axes.pendingDelta("lookX"), 0);
});

Deno.test("a pause drops presses and deltas, but not releases or what came before it", () => {
  const { game, steps, buttons, axes } = recording((world) => world.input(Action).capture());
  buttons.setPressed("roll", true);
  game.pause();
  buttons.setPressed("roll", false);
  buttons.tap("jump");
  buttons.setPressed("moveX", true);
  axes.addDelta("lookX", 5);
  game.step();
  game.resume();
  game.step();
  assertEquals(steps, [{ held: ["moveX"], pressed: ["roll"] }]);
  assertFalse(game.world.buffer(Action).has("jump"));
});

Deno.test("a buffered press lasts for its window, and is consumed once", () => {
  const game = Game.boot();
  const buffer = game.world.buffer(Action);
  const buttons = game.world.buttons(Action);
  buttons.tap("roll");
  assertFalse(buffer.has("roll"));
  game.step(10);
  assert(buffer.has("roll"), "0.15 s is 9 steps after the one that latched it");
  game.step();
  assertEquals([buffer.consume("roll"), buffer.consume("roll", 1), buffer.has("roll", 1)], [
    false,
    true,
    false,
  ]);
  buttons.tap("roll");
  game.step();
  buffer.clear();
  assertFalse(buffer.has("roll"));
});

Deno.test("a buffered press outlasts a hit-stop, made before it or during it", () => {
  const Brief = actions("Brief", ["jump", "roll"], { bufferWindow: 0.05 });
  const game = Game.boot();
  const { world } = game;
  const buffer = world.buffer(Brief);
  world.buttons(Brief).tap("roll");
  game.step();
  world.clock.freezeFor(1);
  world.buttons(Brief).tap("jump");
  game.step(63);
  assertEquals([world.tick, buffer.has("roll"), buffer.has("jump")], [4, true, true]);
  game.step();
  assertEquals([buffer.has("roll"), buffer.has("jump")], [false, true]);
});

Deno.test("each seat and each list of actions has its own input", () => {
  const Menu = actions("Menu", ["jump"]);
  const game = Game.boot();
  const { world } = game;
  world.buttons(Action).setPressed("jump", true);
  world.buttons(Action, 2).tap("jump");
  game.step();
  const seats = [0, 1, 2].map((seat) => world.buttons(Action, seat));
  assertEquals([...seats, world.buttons(Menu)].map(jumpOf), ["v-", "", "v-^", ""]);
});

Deno.test("a tick's input is plain JSON, and applying it reproduces the tick", () => {
  const read = (world: World) => [jumpOf(world.buttons(Action)), world.input(Action).capture()];
  const source = recording(read);
  const replica = recording(read);
  const { buttons, axes } = source;
  const script = [
    () => buttons.setPressed("jump", true),
    () => (buttons.tap("roll"), axes.setValue("moveX", -1), axes.addDelta("lookX", 2)),
    () => (buttons.setPressed("jump", false), axes.setValue("moveX", -0)),
    () => buttons.tap("jump"),
  ];
  for (const act of script) {
    act();
    const pending = source.game.world.input(Action).pending();
    source.game.step();
    assertEquals(source.game.world.input(Action).capture(), pending);
    replica.game.world.input(Action).apply(JSON.parse(JSON.stringify(pending)));
    replica.game.step();
  }
  assertEquals(replica.steps, source.steps);
  assertEquals(source.steps.slice(1, 3), [
    ["-", { held: ["jump"], pressed: ["roll"], values: { moveX: -1 }, deltas: { lookX: 2 } }],
    ["^", {}],
  ]);
});

Deno.test("bad input is refused whole", () => {
  const input = emptyWorld().input(Action);
  const good: TickInput<"jump"> = { held: ["jump"] };
  input.apply(good);
  const cases: [unknown, string][] = [
    [null, "Cannot apply input"],
    [{ down: [] }, 'there is no option "down"'],
    [{ held: "jump" }, 'held must be a list, but is "jump"'],
    [{ held: ["roll"], pressed: ["fly"] }, 'Cannot use the action "fly"'],
    [{ values: 1 }, "values must be an object, but is 1"],
    [{ values: { moveX: 1 }, deltas: { lookX: "2" } }, 'lookX must be a finite number, but is "2"'],
  ];
  for (const [bad, message] of cases) assertRefused(() => input.apply(wrong(bad)), message);
  assertEquals(input.pending(), good);
});

Deno.test("an unknown action neither compiles nor runs", () => {
  const world = emptyWorld();
  const message = 'Cannot use the action "fly": Action has only jump, roll, moveX, lookX';
  assertRefused(() => world.buttons(Action).justPressed("fly"), message);
  assertRefused(() => world.axes(Action).value("fly"), message);
  assertRefused(() => world.buffer(Action).consume("fly"), message);
});

testRefusals({
  "a button that is set to a number": [
    (world) => world.buttons(Action).setPressed("jump", wrong(1)),
    "Cannot set the button jump: expected true or false, but got 1",
  ],
  "an axis that is set to NaN": [
    (world) => world.axes(Action).setValue("moveX", NaN),
    "Cannot set an axis: moveX must be a finite number, but is NaN",
  ],
  "an infinite delta": [
    (world) => world.axes(Action).addDelta("lookX", Infinity),
    "Cannot add to a delta axis: lookX must be a finite number",
  ],
  "deltas that add up to infinity": [
    (world) => [1, 2].forEach(() => world.axes(Action).addDelta("lookX", Number.MAX_VALUE)),
    "Cannot add to a delta axis: the sum of lookX must be a finite number",
  ],
  "a negative buffer window": [
    (world) => world.buffer(Action).has("jump", -1),
    "Cannot read a buffered press: window must be a finite number, 0 or more",
  ],
  "a negative seat": [
    (world) => world.buttons(Action, -1),
    "Cannot get input: the seat must be a whole number, 0 or more, but is -1",
  ],
  "a name in place of actions": [
    (world) => world.buttons(wrong("jump")),
    'Cannot get input: "jump" is not a list of actions',
  ],
  "an action that is listed twice": [
    () => actions("Action", ["jump", "jump"]),
    'Cannot define actions: Action has "jump" twice',
  ],
});
