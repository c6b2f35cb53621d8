import { columns, type Feature, Game, Schedules, tag } from "@basalt/core";
import { findSaveProblems, loadAfterReload, saveForReload } from "@basalt/core/support";
import { assert, assertEquals, assertFalse, assertStringIncludes, assertThrows } from "@std/assert";

/** Each call defines the classes anew, as each run of a game's code does. */
function defineTypes() {
  class Coins {
    count = 0;
  }
  class Lid {
    isOpen = false;
  }
  class Chest {
    lids = new Map([["top", new Lid()]]);
  }
  class Opened {
    by = "me";
  }
  return { Coins, Lid, Chest, Opened };
}

function boot(feature: Feature = () => {}): Game {
  return Game.boot({ features: [feature] });
}

function namesOf(problems: readonly { typeName: string }[]): string[] {
  return problems.map(({ typeName }) => typeName);
}

function playWithout(register: Feature = () => {}, types = defineTypes()): Game {
  const { Coins, Chest, Opened } = types;
  const game = boot(register);
  game.world.insert(new Coins()).count = 5;
  game.world.spawn([new Chest()]);
  game.world.single(Chest).lids.get("top")!.isOpen = true;
  game.world.emit(new Opened());
  return game;
}

Deno.test("each unregistered resource, component, event and nested value is found", () => {
  using bare = playWithout();
  assertEquals(namesOf(findSaveProblems(bare)), ["Chest", "Coins", "Opened"]);
  const types = defineTypes();
  using game = playWithout((game) => game.register({ Chest: types.Chest }), types);
  assertStringIncludes(findSaveProblems(game).at(-1)!.message, 'Chest.lids.get("top") of entity');
});

Deno.test("an event that a system reads is found before one is emitted", () => {
  const { Opened } = defineTypes();
  using game = boot((game) => game.addSystem(Schedules.update, (world) => world.events(Opened)));
  game.step();
  assertEquals(namesOf(findSaveProblems(game)), ["Opened"]);
});

Deno.test("looking for problems runs no codec, and changes no digest or save", () => {
  const types = defineTypes();
  let encodings = 0;
  const codec = { encode: () => void encodings++, decode: () => new types.Chest() };
  using game = playWithout(
    (game) => game.register({ ...types, Chest: { type: types.Chest, codec } }),
    types,
  );
  const before = game.save();
  encodings = 0;
  assertEquals([findSaveProblems(game), encodings], [[], 0]);
  assertEquals([game.save(), saveForReload(game).bytes], [before, before]);
});

Deno.test("unregistered classes keep their state once they are registered, under any key", () => {
  using old = playWithout();
  const save = structuredClone(saveForReload(old));
  assertThrows(() => old.save(), Error, "is not registered");
  const { Coins, Lid, Chest, Opened } = defineTypes();
  using game = boot((game) => game.register({ Money: Coins, Lid, Chest, Opened }));
  assertEquals(loadAfterReload(game, save), []);
  const lid = game.world.single(Chest).lids.get("top");
  assert(lid instanceof Lid && lid.isOpen);
  assertEquals([game.world.resource(Coins).count, game.world.events(Opened).length], [5, 1]);
  game.load(game.save());
});

Deno.test("a class that is still unregistered keeps its state if the new game has one", () => {
  using old = playWithout();
  const save = saveForReload(old);
  const { Coins } = defineTypes();
  using game = boot((game) => game.world.insert(new Coins()));
  assertEquals(namesOf(loadAfterReload(game, save)), ["Chest", "Lid"]);
  assertEquals(game.world.resource(Coins).count, 0);
  assertEquals(loadAfterReload(game, save, ["Chest", "Lid"]), []);
  assertEquals(game.world.resource(Coins).count, 5);
  assertEquals(namesOf(findSaveProblems(game)), ["Coins"]);
});

Deno.test("what cannot be copied costs only the class that holds it", () => {
  const install = (onHit: unknown) => {
    const { Coins } = defineTypes();
    class Hooks {
      list = [{ onHit }];
    }
    const game = boot((game) => {
      game.register({ Coins, Hooks });
      game.world.insert(new Coins());
      game.world.insert(new Hooks());
    });
    return { game, Coins, Hooks };
  };
  const old = install(() => {});
  old.game.world.resource(old.Coins).count = 5;
  const save = saveForReload(old.game);
  const { game, Coins, Hooks } = install("burn");
  assertStringIncludes(loadAfterReload(game, save)[0].message, "Hooks.list[0].onHit");
  assertEquals(loadAfterReload(game, save, ["Hooks"]), []);
  assertEquals(game.world.resource(Coins).count, 5);
  assertEquals(game.world.resource(Hooks).list, [{ onHit: "burn" }]);
});

Deno.test("a class that cannot be copied is dropped once it is registered as transient", () => {
  class Sound {
    #level = 1;
    get level(): number {
      return this.#level;
    }
  }
  using old = boot((game) => game.world.insert(new Sound()));
  using game = boot((game) => game.register({ Sound: { type: Sound, transient: true } }));
  assertEquals(loadAfterReload(game, saveForReload(old)), []);
});

Deno.test("a tag that only replaced code defined is missing, but a package's is not", () => {
  const CODE_RUN = Symbol.for("basalt.codeRun");
  const FromPackage = columns("ReloadedPackage", { x: "f64" });
  try {
    Reflect.set(globalThis, CODE_RUN, 1);
    using old = boot();
    const entity = old.world.spawn([tag("ReloadedKept")]);
    old.world.add(entity, tag("ReloadedGem"), { removeAfter: 1 });
    old.world.add(entity, FromPackage, { removeAfter: 1 });
    Reflect.set(globalThis, CODE_RUN, 2);
    const Kept = tag("ReloadedKept");
    using game = boot();
    const save = saveForReload(old);
    assertEquals(namesOf(loadAfterReload(game, save)), ["ReloadedGem"]);
    assertEquals(loadAfterReload(game, save, ["ReloadedGem"]), []);
    assertFalse(game.world.describe(entity).includes("ReloadedGem"));
    assert(game.world.has(entity, FromPackage));
    game.step(61);
    assertEquals([game.world.has(entity, FromPackage), game.world.has(entity, Kept)], [
      false,
      true,
    ]);
    // A plain load is as lenient as it ever was.
    game.load(old.save());
  } finally {
    Reflect.deleteProperty(globalThis, CODE_RUN);
  }
});
