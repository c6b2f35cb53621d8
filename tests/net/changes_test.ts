import { columns, type GameBuilder, Schedules, type World } from "@basalt/core";
import { protocol } from "@basalt/core/net";
import { assert, assertEquals } from "@std/assert";
import { Action, installRace, Join, Leap, Place, run, Runner, Session, Wall } from "./fixtures.ts";

Deno.test("a client sees each replicated spawn, write and despawn once", () => {
  const Gold = columns("Gold", { coins: "i32" });
  const log: string[] = [];
  function report(world: World): void {
    world.query(Gold).added(Gold).each(() => log.push("added"));
    world.query(Gold).changed(Gold).each((_, { coins }) => log.push(`changed to ${coins}`));
    for (const _entity of world.removed(Gold)) log.push("removed");
  }
  const session = new Session({ features: [], net: protocol("Gold", { components: [Gold] }) });
  session.join({
    features: [(game: GameBuilder) => game.track(Gold).addSystem(Schedules.update, report)],
  });
  const { world } = session.host;
  const chest = world.spawn([Gold({ coins: 1 })]);
  session.step(30);
  world.get(chest, Gold).coins = 2;
  session.step(30);
  world.despawn(chest);
  session.step(30);
  assertEquals(log, ["added", "changed to 1", "changed to 2", "removed"]);
});

Deno.test("a rerun sees the character's changes as the first run of those steps did", () => {
  const Facing = columns("Facing", { heading: "f64" });
  const Turns = columns("Turns", { count: "i32" });
  // It runs before the write, so every turn is still unseen at the end of its step.
  function countTurns(world: World): void {
    world.query(Turns).changed(Facing).each((_, turns) => turns.count++);
    world.query(Facing, Place).each((_, facing, place) => facing.heading = place.heading);
  }
  function install(game: GameBuilder): void {
    game.track(Facing).addSystem(Schedules.fixedUpdate, countTurns)
      .observe(Leap, { onAdd: (world, entity) => world.add(entity, [Facing, Turns]) });
  }
  const net = protocol("Turns", {
    actions: [Action],
    components: [Runner],
    predict: {
      character: Runner,
      components: [Place, Leap, Facing, Turns],
      systems: [run, countTurns],
    },
  });
  const session: Session = new Session({
    features: [installRace, install],
    net,
    latency: 0.1,
    onJoin: ({ seat }: { seat: number }) => session.host.send(new Join(seat, "Ann")),
  });
  const { world, client } = session.join();
  session.step(90);
  const start = world.single(Turns).count;
  const corrections = client.corrections;
  // The client does not know of the wall, so it is corrected in every step.
  session.host.world.resource(Wall).x = 0;
  world.axes(Action).setValue("move", 1);
  for (let turns = 1; turns <= 12; turns++) {
    world.axes(Action).addDelta("turn", 1);
    session.step(5);
    assertEquals(world.single(Turns).count, start + turns);
  }
  assert(client.corrections > corrections + 10);
});
