import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { type Game, type GameBuilder, Schedules } from "../../mod.ts";
import {
  assertStoreError,
  bootMine,
  Cart,
  Chest,
  Controls,
  Deposit,
  Folder,
  goldOf,
  MINE,
  play,
} from "./fixtures_test.ts";
import { openStore } from "./mod.ts";
import { MemoryStorage, type RoomWrite } from "./storage.ts";
import { Store } from "./store.ts";

const ANN = { seat: 1, playerId: "a1", name: "Ann'; DROP TABLE log; \ud800" };

/** A store that lists its writes. */
function watchedStore(saveSeconds: number): { store: Store; commits: (readonly RoomWrite[])[] } {
  const commits: (readonly RoomWrite[])[] = [];
  const storage = new class extends MemoryStorage {
    override write(writes: readonly RoomWrite[]): void {
      commits.push(writes);
      super.write(writes);
    }
  }();
  return { store: new Store(storage, { dropUnreplayable: false, saveSeconds }), commits };
}

Deno.test("a crash leaves the game of the last commit, before and after a periodic save", async () => {
  using folder = new Folder();
  const { store, game, room } = await folder.start({}, { saveSeconds: 2.5 });
  assert(room.isNew);
  for (const frames of [0, 30, 99, 30]) {
    play(game, store, frames);
    const recovered = await folder.recover();
    assertEquals([recovered.room.isNew, recovered.game.digest()], [false, game.digest()]);
  }
  const committed = game.digest();
  game.step(5);
  assertEquals((await folder.recover()).game.digest(), committed);
});

Deno.test("a second crash, straight after a recovery or later, loses nothing", async () => {
  using folder = new Folder();
  const first = await folder.start();
  first.room.setSeats([ANN]);
  play(first.game, first.store, 12);
  const second = await folder.recover();
  for (const frames of [0, 12]) {
    play(second.game, second.store, frames);
    const game = bootMine();
    const room = (await folder.open(folder.crash(second.path))).openRoom("main", game, MINE);
    assertEquals([game.digest(), room.abandonedSeats], [second.game.digest(), [ANN]]);
  }
});

Deno.test("only a room that was not closed is unfinished", async () => {
  using folder = new Folder();
  const { store, game } = await folder.start();
  const other = bootMine();
  const otherRoom = store.openRoom("it's other", other, MINE);
  other.step(3);
  play(game, store, 3);
  otherRoom.close();
  const reopened = await folder.open(folder.crash());
  assertEquals([...reopened.roomNames], ["main", "it's other"]);
  assertEquals([...reopened.unfinishedRooms], ["main"]);
  reopened.openRoom("main", bootMine(), MINE).close();
  assertEquals([...reopened.unfinishedRooms], []);
  assertThrows(() => store.openRoom("main", bootMine(), MINE), Error, "already open");
});

for (const [when, saveSeconds] of [["a log entry", 60], ["a save", 0.01]] as const) {
  Deno.test(`in ${when}, a seat and its event count from the step that latches them`, async () => {
    using folder = new Folder();
    const { store, game, room } = await folder.start({}, { saveSeconds });
    const afterCrash = async (): Promise<unknown[]> => {
      store.commit();
      const recovered = await folder.recover();
      recovered.game.step();
      return [goldOf(recovered.game), recovered.room.abandonedSeats];
    };
    game.step(10);
    game.send(new Deposit(5));
    room.setSeats([ANN]);
    game.frame(0.001);
    assertEquals(await afterCrash(), [0, []]);
    game.step();
    assertEquals(await afterCrash(), [5, [ANN]]);
    game.step(10);
    game.send(new Deposit(2));
    room.setSeats([]);
    assertEquals(await afterCrash(), [5, [ANN]]);
    game.step();
    assertEquals(await afterCrash(), [7, []]);
  });
}

Deno.test("events that wait in a paused game survive a clean stop, and a crash after it", async () => {
  using folder = new Folder();
  const first = await folder.start();
  first.game.pause();
  first.game.send(new Deposit(5));
  first.store.close();
  const second = await folder.start({}, { saveSeconds: 0.001 });
  second.game.step(3);
  second.store.commit();
  const { game } = await folder.recover();
  assert(game.world.clock.paused);
  game.resume();
  game.step(2);
  assertEquals(goldOf(game), 5);
});

Deno.test("input that clients held in a crash is released", async () => {
  using folder = new Folder();
  const first = await folder.start();
  first.game.world.input(Controls, 1).apply({ held: ["push"], values: { turn: 1 } });
  first.game.step(3);
  first.store.commit();
  const { game } = await folder.recover();
  const position = (): number => game.world.get(game.world.query(Cart).first()!, Cart).x;
  const before = position();
  game.step(5);
  assertEquals([before > 0, position()], [true, before]);
});

const JUMPS: Record<string, (game: Game) => () => void> = {
  restart: (game) => () => game.restart({ seed: 9 }),
  load(game) {
    const save = game.save();
    return () => game.load(save);
  },
  rewind(game) {
    const snapshot = game.snapshot();
    return () => game.rewind(snapshot);
  },
};

for (const [name, prepare] of Object.entries(JUMPS)) {
  Deno.test(`a ${name} is kept, with the frames after it`, async () => {
    using folder = new Folder();
    const { store, game } = await folder.start();
    play(game, store, 6);
    const jump = prepare(game);
    play(game, store, 7);
    jump();
    game.world.resource(Chest).gold += 100;
    play(game, store, 9);
    assertEquals((await folder.recover()).game.digest(), game.digest());
  });
}

Deno.test("a game that its host has disposed keeps its last frames", async () => {
  using folder = new Folder();
  const { store, game, room } = await folder.start();
  play(game, store, 5);
  const digest = game.digest();
  game.dispose();
  room.close();
  assertEquals((await folder.recover()).game.digest(), digest);
});

Deno.test("an unregistered event fails its own room's frame, and no other room", async () => {
  class Stray {}
  using folder = new Folder();
  const { store, game, room } = await folder.start();
  const other = bootMine();
  store.openRoom("other", other, MINE);
  play(game, store, 6);
  const committed = game.digest();
  game.send(new Stray());
  for (let attempt = 0; attempt < 2; attempt++) {
    await assertStoreError(() => game.step(), "unsaveable", '"main"', "Stray is not registered");
  }
  play(other, store, 3);
  room.abandon();
  const recovered = await folder.recover();
  const otherCopy = bootMine();
  recovered.store.openRoom("other", otherCopy, MINE);
  assertEquals([recovered.game.digest(), otherCopy.digest()], [committed, other.digest()]);
});

class Gem {
  carats = 3;
}

Deno.test("a game that cannot be saved is refused at its start", async () => {
  using folder = new Folder();
  const store = await folder.open();
  const game = bootMine({ extra: ({ world }) => world.insert(new Gem()) });
  await assertStoreError(() => store.openRoom("main", game, MINE), "unsaveable", "Gem");
  assertEquals([...store.roomNames], []);
});

Deno.test("a game that becomes unsaveable stops, and a corrected one goes on from there", async () => {
  const findGem = (game: GameBuilder): void =>
    void game.addSystem(Schedules.fixedUpdate, function findGem(world) {
      if (world.tick === 150) world.spawn([new Gem()]);
    });
  using folder = new Folder();
  const { store, game, room } = await folder.start({ extra: findGem });
  await assertStoreError(() => play(game, store, 600), "unsaveable", "Gem is not registered");
  await assertStoreError(() => room.close(), "unsaveable");
  await assertStoreError(() => folder.recover({ extra: findGem }), "rulesChanged", "Gem");
  const corrected = await folder.recover({
    extra(game) {
      game.register({ Gem });
      findGem(game);
    },
  });
  assertEquals([corrected.game.world.tick, goldOf(corrected.game)], [
    game.world.tick,
    goldOf(game),
  ]);
  const dropped = await folder.recover({ extra: findGem }, { dropUnreplayable: true });
  assert(dropped.game.world.tick > 100 && dropped.game.world.tick < 150);
});

Deno.test("a room that throws leaves a recording of the error, and its last commit", async () => {
  const store = await openStore(undefined, { dropUnreplayable: false, saveSeconds: 1 });
  const game = bootMine();
  const room = store.openRoom("main", game, MINE);
  play(game, store, 90);
  const committed = game.digest();
  game.step(2);
  game.send(new Deposit(-1));
  assertThrows(() => game.step(), Error, "overdrawn");
  const recording = room.abandon();
  store.commit();
  const replaying = bootMine();
  assertThrows(() => replaying.replay(recording), Error, "overdrawn");
  assertEquals(replaying.digest(), game.digest());
  assertEquals([...store.unfinishedRooms], ["main"]);
  const reopened = bootMine();
  store.openRoom("main", reopened, MINE);
  assertEquals(reopened.digest(), committed);
});

Deno.test("changed rules are refused after a crash, even if only the last commit shows it", async () => {
  using folder = new Folder();
  const { store, game } = await folder.start();
  game.step(130);
  store.commit();
  game.step(3);
  store.commit();
  game.send(new Deposit(5));
  game.step();
  store.commit();
  const path = folder.crash();
  const refusing = await folder.open(path);
  await assertStoreError(
    () => refusing.openRoom("main", bootMine({ rate: 2 }), MINE),
    "rulesChanged",
    ...['"main"', path, "tick 134", "another state", "--drop-unreplayable"],
  );
  refusing.close();
  const original = bootMine();
  (await folder.open(path)).openRoom("main", original, MINE);
  assertEquals(original.digest(), game.digest());

  const dropped = await folder.recover({ rate: 2 }, { dropUnreplayable: true });
  assertEquals([dropped.game.world.tick, goldOf(dropped.game)], [133, 0]);
  assertStringIncludes(dropped.room.dropped!, "from tick 133");
  assertStringIncludes(dropped.room.dropped!, `${dropped.path}.dropped-1`);
  const kept = bootMine();
  (await folder.open(`${dropped.path}.dropped-1`)).openRoom("main", kept, MINE);
  assertEquals(kept.digest(), game.digest());
});

Deno.test("a change behind a codec, or one that throws, is refused, and a harmless one is not", async () => {
  using folder = new Folder();
  const { store, game } = await folder.start();
  play(game, store, 150);
  await assertStoreError(() => folder.recover({ vaultRate: 2 }), "rulesChanged", "another state");
  const throwAt = (tick: number) => (game: GameBuilder): void =>
    void game.addSystem(Schedules.fixedUpdate, function check(world) {
      if (world.tick === tick) throw new Error("a new bug");
    });
  await assertStoreError(
    () => folder.recover({ extra: throwAt(40) }),
    "rulesChanged",
    ...["tick 40", "a new bug"],
  );
  const dropped = await folder.recover({ extra: throwAt(40) }, { dropUnreplayable: true });
  assert(dropped.game.world.tick >= 36 && dropped.game.world.tick < 40);
  const harmless = await folder.recover({ extra: throwAt(1000) }, { dropUnreplayable: true });
  assertEquals([harmless.game.digest(), harmless.room.dropped], [game.digest(), undefined]);
});

Deno.test("after a clean stop, a save is migrated, or refused and left as it is", async () => {
  class Lamp {
    oil = 1;
  }
  const withLamp = (version: number) => (game: GameBuilder): void => {
    const migrate = (old: Record<string, unknown>) => ({ oil: 10 * (old.oil as number) });
    game.register({ Lamp: { type: Lamp, version, ...version > 1 && { migrate } } });
    game.world.insert(new Lamp());
  };
  using folder = new Folder();
  const first = await folder.start({ extra: withLamp(1) });
  play(first.game, first.store, 9);
  first.store.close();
  const store = await folder.open(folder.path, { dropUnreplayable: true });
  await assertStoreError(() => store.openRoom("main", bootMine(), MINE), "rulesChanged", "Lamp");
  const rules = { rate: 2, extra: withLamp(2) };
  const game = bootMine(rules);
  store.openRoom("main", game, MINE);
  assertEquals([goldOf(game), game.world.resource(Lamp).oil], [goldOf(first.game), 10]);
  play(game, store, 9);
  assertEquals((await folder.recover(rules)).game.digest(), game.digest());
});

Deno.test("rooms that are due together are saved in different commits", () => {
  const { store, commits } = watchedStore(1);
  const games = Array.from({ length: 5 }, (_, index) => {
    const game = bootMine();
    store.openRoom(`room${index}`, game, MINE);
    return game;
  });
  commits.length = 0;
  for (let commit = 0; commit < 30; commit++) {
    for (const game of games) {
      game.send(new Deposit(1));
      game.step(3);
    }
    store.commit();
  }
  const saves = commits.map((writes) => writes.filter(({ base }) => base).map(({ name }) => name));
  assertEquals(saves.flat().sort(), ["room0", "room1", "room2", "room3", "room4"]);
  assert(saves.every((names) => names.length <= 1));
});

Deno.test("an idle room writes little, and nothing if it has not run", () => {
  const { store, commits } = watchedStore(5);
  const game = bootMine();
  store.openRoom("main", game, MINE);
  commits.length = 0;
  store.commit();
  assertEquals(commits, []);
  for (let second = 0; second < 55; second++) {
    game.step(60);
    store.commit();
  }
  const writes = commits.flat();
  assertEquals(writes.filter(({ base }) => base).length, 1);
  assert(writes.every(({ entries }) => entries.every(({ length }) => length < 100)));
});
