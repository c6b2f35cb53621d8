import { assert, assertEquals, assertNotEquals, assertStringIncludes } from "@std/assert";
import { assertRefused, boot, Drift, Enemy, Health } from "../../fixtures_test.ts";
import {
  columns,
  type ComponentType,
  diff,
  type Entity,
  type Feature,
  Game,
  Schedules,
  tag,
  type World,
} from "../../mod.ts";
import { MAX_UNASKED } from "../../ecs/tracking/removals.ts";
import { loadAfterReload, saveForReload } from "../../support.ts";
import { readSave, writeSave } from "../save/save.ts";
import type { CursorState } from "../snapshot/cursor_state.ts";

const changed = (world: World, type: ComponentType) => world.query().changed(type).entities();

/** A game whose one system logs what has changed. `next` steps, and returns that. */
function reading(type: ComponentType, feature: Feature = () => {}, name = "read") {
  let seen: Entity[] = [];
  const game = boot((game) => {
    feature(game);
    game.track(type).addSystem(Schedules.fixedUpdate, (world) => {
      seen = changed(world, type);
      world.removed(type);
    }, { name });
  });
  function next(): Entity[] {
    game.step();
    return seen;
  }
  return { game, world: game.world, next };
}

Deno.test("tracking, and readers outside the rules, change no digest and no saved byte", () => {
  const [plain, tracked] = [false, true].map((isTracked) => {
    const ask = (world: World) => isTracked && [changed(world, Drift), world.removed(Drift)];
    const game = boot((game) => {
      if (isTracked) game.track(Drift, Drift, Enemy);
      game.addSystem(Schedules.startup, ask).addSystem(Schedules.update, ask)
        .addSystem(Schedules.renderSync, ask)
        .addSystem(Schedules.fixedUpdate, ask, { transient: true });
    });
    game.world.despawn(game.world.spawnMany(3, () => [Drift, Enemy])[1]);
    game.step(2);
    game.present();
    ask(game.world);
    return [game.digest(), game.save()];
  });
  assertEquals(tracked, plain);
});

Deno.test("presentation's entities, fields, objects and marks never reach the rules", () => {
  const Glow = tag("Glow", { transient: true });
  const Lamp = columns("Lamp", { watts: "f64", flicker: "f64" }, { transientFields: ["flicker"] });
  class Mesh {
    static readonly transient = true;
  }
  class Look {
    mesh: Mesh | undefined;
  }
  const [plain, presented] = [false, true].map((isPresented) => {
    const log: unknown[] = [];
    const game = boot((game) => {
      game.register({ Look }).track(Glow, Lamp, Look);
      game.addSystem(Schedules.fixedUpdate, (world) => {
        for (const type of [Glow, Lamp, Look]) log.push(changed(world, type), world.removed(type));
      });
      game.addSystem(Schedules.update, (world) => {
        if (!isPresented) return;
        for (const entity of world.query().transient().entities()) world.despawn(entity);
        world.spawn([Lamp, new Look()], { transient: true });
        world.query(Lamp, Look).simulated().each((entity, lamp, look) => {
          lamp.flicker++;
          look.mesh = new Mesh();
          world.markChanged(entity, Lamp);
          world.add(entity, Glow);
        });
      });
    });
    game.world.spawn([Lamp, new Look()]);
    game.step(4);
    return [log, game.digest(), game.save()];
  });
  assertEquals(presented, plain);
});

Deno.test("an unseen change is in the digest and in diff, and one that is written back is not", () => {
  const { game, world, next } = reading(Drift);
  const entity = world.spawn([Drift]);
  next();
  const seen = game.snapshot();
  world.get(entity, Drift).x = 1;
  world.get(entity, Drift).x = 0;
  assertEquals(game.digest(), seen.digest());
  world.markChanged(entity, Drift);
  assertNotEquals(game.digest(), seen.digest());
  const [{ message }] = diff(seen, game.snapshot());
  assertStringIncludes(message, "the unseen changed Drift components of the system read");
});

Deno.test("a save grows with what is unseen, and not with the world", () => {
  const { game, world, next } = reading(Drift);
  world.spawnMany(5000, () => [Drift]);
  const before = game.save().length;
  next();
  assert(game.save().length - before < 400);
});

Deno.test("an object that is swapped back after a load has not changed", () => {
  class Hands {
    held = { uses: 0 };
  }
  class Pack {
    spare = { uses: 9 };
  }
  const { game, world, next } = reading(Hands, (game) => game.register({ Hands, Pack }));
  const entity = world.spawn([new Hands(), new Pack()]);
  function swap(): void {
    const [hands, pack] = [world.get(entity, Hands), world.get(entity, Pack)];
    [hands.held, pack.spare] = [pack.spare, hands.held];
  }
  next();
  swap();
  game.load(game.save());
  world.get(entity, Pack).spare.uses++;
  swap();
  assertEquals(next(), []);
  swap();
  game.load(game.save());
  assertEquals(next(), [entity]);
});

Deno.test("a save from before a game tracked is all new, and one from after loads without it", () => {
  const old = Game.boot();
  const entity = old.world.spawn([Drift]);
  const { game, next } = reading(Drift);
  game.load(old.save());
  assertEquals([next(), next()], [[entity], []]);
  const tracked = game.save();
  game.load(old.save());
  assertEquals([game.digest(), next()], [old.digest(), [entity]]);
  old.load(tracked);
  assertEquals(readSave(old.save()).changeCursors, undefined);
});

Deno.test("a migration is no change, and leaves unseen changes unseen", () => {
  const OldFuel = columns("Fuel", { litres: "f64" });
  const Fuel = columns("Fuel", { litres: "f64" });
  class Tank {
    litres = 1;
  }
  const migrate = ({ litres }: { litres: number }) => ({ litres: litres / 2 });
  for (const [before, after] of [[OldFuel, Fuel], [Tank, Tank]] as const) {
    const old = reading(before, (game) => game.register({ Fuel: before }));
    const part = () => before === Tank ? new Tank() : OldFuel({ litres: 1 });
    const [, written] = old.world.spawnMany(2, () => [part()]);
    old.next();
    // It migrates to the number that the system saw, which now means something else.
    old.world.get(written, before).litres = 2;
    const { game, next } = reading(
      after,
      (game) => game.register({ Fuel: { type: after, version: 2, migrate } }),
    );
    game.load(old.game.save());
    assertEquals([next(), next()], [[written], []]);
  }
});

Deno.test("a system keeps what it has seen under its name, or a minified one, and no other", () => {
  // Each list has the systems of one game. The last is the one that asks.
  const cases: [saved: string[], loaded: string[], isKept: boolean][] = [
    [["read"], ["move", "read"], true],
    [["anonymous", "anonymous"], ["move", "anonymous", "anonymous"], true],
    [["anonymous", "move", "read"], ["anonymous", "a", "b"], true],
    [["a", "b"], ["move", "read"], true],
    [["read"], ["scan"], false],
    [["read"], ["anonymous"], false],
    [["anonymous"], ["scan"], false],
    [["move", "read"], ["jump", "ai"], false],
  ];
  for (const [saved, loaded, isKept] of cases) {
    const [old, later] = [saved, loaded].map((names) =>
      reading(Drift, (game) => {
        for (const name of names.slice(0, -1)) {
          game.addSystem(Schedules.fixedUpdate, () => {}, { name });
        }
      }, names.at(-1))
    );
    const [same, written] = old.world.spawnMany(2, () => [Drift]);
    old.next();
    old.world.get(written, Drift).x = 1;
    later.game.load(old.game.save());
    assertEquals(later.next(), isKept ? [written] : [same, written], `${saved} to ${loaded}`);
  }
});

Deno.test("a save is refused if several systems have the name of one that asked", () => {
  const old = reading(Drift);
  old.next();
  const twice = reading(
    Drift,
    (game) => game.addSystem(Schedules.fixedUpdate, () => {}, { name: "read" }),
  );
  assertRefused(() => twice.game.load(old.game.save()), "the changes seen so far for the system");
});

Deno.test("a hot reload keeps what was seen, even of a class that was not registered", () => {
  const old = reading(Health);
  const [, written] = old.world.spawnMany(2, () => [new Health(5)]);
  old.next();
  old.world.get(written, Health).current = 4;
  const Reloaded = class Health {
    current = 0;
  };
  const { game, next } = reading(Reloaded, (game) => game.register({ Hp: Reloaded }));
  assertEquals(loadAfterReload(game, saveForReload(old.game)), []);
  assertEquals([next(), next()], [[written], []]);
});

Deno.test("the host sees a rewind as differences, and a load as a new world", () => {
  const game = boot((game) => game.track(Drift));
  const { world } = game;
  const ask =
    () => [world.removed(Drift), world.query().added(Drift).entities(), changed(world, Drift)];
  const [same, written, despawned, gained] = world.spawnMany(4, (row) => row < 3 ? [Drift] : []);
  const snapshot = game.snapshot();
  world.get(written, Drift).x = 1;
  world.add(gained, Drift);
  world.despawn(despawned);
  const later = world.spawn([Drift]);
  ask();
  game.rewind(snapshot);
  assertEquals(ask(), [[later, gained], [despawned], [written, despawned]]);
  game.load(game.save());
  const all = [same, written, despawned];
  assertEquals(ask(), [all, all, all]);
});

Deno.test("a rewind reports the removal of what the host was told of after it last asked", () => {
  const game = boot((game) => game.track(Drift));
  const { world } = game;
  const gained = world.spawn();
  const snapshot = game.snapshot();
  world.removed(Drift);
  world.add(gained, Drift);
  const later = world.spawn([Drift]);
  assertEquals(changed(world, Drift), [gained, later]);
  game.rewind(snapshot);
  assertEquals([world.removed(Drift), world.removed(Drift)], [[gained, later], []]);
});

Deno.test("removals that a system has not asked for yet are saved, up to a limit", () => {
  for (const count of [MAX_UNASKED, MAX_UNASKED + 1]) {
    let removed = -1;
    const game = boot((game) =>
      game.track(Enemy).addSystem(Schedules.fixedUpdate, (world) => {
        changed(world, Enemy);
        if (world.tick === 3) removed = world.removed(Enemy).length;
      })
    );
    const enemies = game.world.spawnMany(count, () => [Enemy]);
    game.step();
    const beforeRemovals = game.snapshot();
    for (const enemy of enemies) game.world.remove(enemy, Enemy);
    game.load(game.save());
    game.step(2);
    assertEquals(removed, count > MAX_UNASKED ? 0 : count);
    // The limit does not apply to what was removed since the system's last run.
    game.restore(beforeRemovals);
    game.step();
    for (const enemy of enemies) game.world.remove(enemy, Enemy);
    game.step();
    assertEquals(removed, count);
  }
});

Deno.test("a save with impossible cursors is refused, and the game stays as it was", () => {
  const { game, world, next } = reading(Drift);
  world.spawn([Drift]);
  next();
  const state = readSave(game.save());
  const [forChanged, forRemoved] = state.changeCursors!;
  const digest = game.digest();
  const cases: [CursorState[], string][] = [
    [[{ ...forChanged, system: 9 }], "belong to no system"],
    [[{ ...forChanged, unknown: Int32Array.of(0, 2 ** 30) }], "has no living entity"],
    [[{ ...forChanged, different: Int32Array.of(0, 1) }], "do not fit their rows"],
    [[{ ...forChanged, hasFields: true }], "too many or too few objects"],
    [[{ ...forRemoved, removed: Float64Array.of(0.5) }], "an unseen removal has no entity"],
    [[forRemoved, forRemoved], "it is malformed"],
  ];
  for (const [changeCursors, message] of cases) {
    assertRefused(() => game.load(writeSave({ ...state, changeCursors })), message);
  }
  assertEquals(game.digest(), digest);
});

Deno.test("an equal object that is then modified has changed, with or without a load between", () => {
  class Bag {
    items = ["rope"];
  }
  for (const isLoaded of [false, true]) {
    const { game, world, next } = reading(Bag, (game) => game.register({ Bag }));
    const entity = world.spawn([new Bag()]);
    next();
    world.get(entity, Bag).items = ["rope"];
    if (isLoaded) game.load(game.save());
    world.get(entity, Bag).items.push("lamp");
    assertEquals(next(), [entity]);
  }
});

Deno.test("the digest covers the values that a system last saw", () => {
  for (const partOf of [(x: number) => Drift({ x }), (x: number) => new Health(x)]) {
    const [one, other] = [1, 2].map((seen) => {
      const type = partOf(0) instanceof Health ? Health : Drift;
      const { game, world, next } = reading(type, (game) => game.register({ Health }));
      const entity = world.spawn([partOf(seen)]);
      next();
      world.add(entity, partOf(3));
      return game.digest();
    });
    assertNotEquals(one, other);
  }
});

Deno.test("a query with two questions follows a rewind to before one of them was asked", () => {
  const counts: number[] = [];
  const game = boot((game) =>
    game.track(Drift).addSystem(Schedules.fixedUpdate, (world) => {
      const all = world.query();
      if (world.tick === 1) all.changed(Drift).count();
      else counts.push(all.added(Drift).changed(Drift).count());
    })
  );
  game.step();
  game.world.spawn([Drift]);
  const snapshot = game.snapshot();
  game.step(2);
  game.rewind(snapshot);
  game.step(2);
  assertEquals(counts, [1, 0, 1, 0]);
});
