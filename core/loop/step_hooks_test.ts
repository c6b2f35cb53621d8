import { assertEquals } from "@std/assert";
import { loopOf } from "../game/layers.ts";
import { Game, Phases, Schedules } from "../mod.ts";
import { HOOK_ROLES } from "./step_hooks.ts";

function loggingGame(log: string[]) {
  const schedules = [Schedules.fixedUpdate, Phases.transforms, Schedules.update];
  return Game.boot({
    features: [(game) => {
      for (const each of schedules) game.addSystem(each, () => log.push(each.name));
    }],
  });
}

Deno.test("the points of a frame come in the order that they are listed", () => {
  const log: string[] = [];
  const game = loggingGame(log);
  const expected = [
    "beforeHostCall",
    "beforeLatch",
    "beforeRules",
    Schedules.fixedUpdate.name,
    "afterRules",
    Phases.transforms.name,
    "afterStep",
    "afterSteps",
    Schedules.update.name,
    "afterHostCall",
    "afterSnapshot",
    "checkRewind",
    "beforeRewind",
    "beforeEnd",
  ];
  const hooks = Object.fromEntries(expected.map((name) => [name, () => log.push(name)]));
  loopOf(game.world).hooks.add("test", hooks);
  game.step();
  game.rewind(game.snapshot());
  game.dispose();
  assertEquals(log, expected);
});

Deno.test("hooks run in the order of their roles, whenever they were added", () => {
  const log: string[] = [];
  const game = Game.boot();
  const { hooks } = loopOf(game.world);
  for (const role of HOOK_ROLES.toReversed()) {
    const once = { beforeLatch: () => (log.push(role), hooks.remove(once)) };
    hooks.add(role, once);
    hooks.add(role, once);
  }
  game.step(2);
  assertEquals(log, [...HOOK_ROLES]);
});

Deno.test("a hook skips systems for as long as it is there", () => {
  const log: string[] = [];
  const game = loggingGame(log);
  const onlyUpdate = { allowsSystem: (_: unknown, of: unknown) => of === Schedules.update };
  loopOf(game.world).hooks.add("network", onlyUpdate);
  game.step();
  assertEquals(log.splice(0), [Schedules.update.name]);
  loopOf(game.world).hooks.remove(onlyUpdate);
  game.step();
  assertEquals(log.length, 3);
});

Deno.test("a rerun runs past ticks without transient systems, and then the tick is as it was", () => {
  const ticks: number[] = [];
  const drawn: number[] = [];
  const game = Game.boot({
    features: [(game) =>
      game.addSystem(Schedules.fixedUpdate, (world) => ticks.push(world.tick))
        .addSystem(Schedules.fixedUpdate, (world) => drawn.push(world.tick), { transient: true })],
  });
  const loop = loopOf(game.world);
  loop.hooks.add("network", {
    afterRules() {
      if (game.world.tick === 3) loop.rerun({ ticks: [1, 2], beforeRules() {}, afterRules() {} });
    },
  });
  game.step(4);
  assertEquals(ticks, [1, 2, 3, 1, 2, 4]);
  assertEquals(drawn, [1, 2, 3, 4]);
});
