import { columns, type GameBuilder, prefab, Schedules, tag } from "@basalt/core";
import { protocol } from "@basalt/core/net";
import { installMovement, Transform, Velocity } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { Action, installRace, Leap, Place, RACE, Runner, Session, Wall } from "./fixtures.ts";

const MOVERS = protocol("Movers", { components: [Transform, Velocity] });

Deno.test("the client's own movement does not move what the server has moved", () => {
  const session = new Session({ features: [installMovement()], net: MOVERS, latency: 0.05 });
  const { world } = session.join();
  session.step(30);
  session.host.world.spawn([Transform, Velocity({ vx: 6 })]);
  const places: number[] = [];
  for (let tick = 0; tick < 40; tick++) {
    session.step();
    world.query(Transform).each((_entity, { x }) => places.push(x));
  }
  assertEquals(places, places.toSorted((one, other) => one - other));
  assert(places.at(-1)! > 2);
});

Deno.test("what a rule holds still on the server does not drift on a client", () => {
  const pin = (game: GameBuilder) =>
    game.addSystem(
      Schedules.postPhysics,
      (world) => world.query(Transform).each((_, at) => at.x = 1),
    );
  const session = new Session({ features: [installMovement(), pin], net: MOVERS });
  const { world } = session.join();
  session.host.world.spawn([Transform, Velocity({ vx: 6 })]);
  session.step(60);
  assertEquals(world.single(Transform).x, 1);
});

Deno.test("a replicated prefab does not overwrite a member that is predicted", () => {
  const Athlete = prefab("Athlete", Place);
  const net = protocol("Race", {
    actions: [Action],
    components: [Athlete, Runner],
    predict: RACE.predict,
  });
  const session = new Session({ net, latency: 0.15 });
  const { world, client } = session.join();
  session.host.world.spawn([Athlete, new Runner(1), Leap]);
  session.step(60);
  world.axes(Action).setValue("move", 1);
  session.step(60);
  assertAlmostEquals(world.single(Place).x, 6);
  assertEquals(client.corrections, 0);
});

Deno.test("an entity that is no longer of a prefab keeps the members that it has on the server", () => {
  const Fuse = columns("Fuse", { left: "u8" });
  const Live = tag("Live");
  const Bomb = prefab("Bomb", Fuse, Live);
  const session = new Session({ net: protocol("Bombs", { components: [Fuse, Bomb] }) });
  const { world } = session.join();
  const bomb = session.host.world.spawn([Bomb({ left: 7 })]);
  session.step(9);
  session.host.world.remove(bomb, Live);
  session.step(9);
  assertEquals([world.query(Bomb).count(), world.single(Fuse).left], [0, 7]);
});

Deno.test("a late joiner lacks a resource that the server has removed", () => {
  const net = protocol("Walls", { resources: [Wall] });
  const session = new Session({ features: [installRace], net });
  session.host.world.removeResource(Wall);
  const { world } = session.join();
  session.step(9);
  assertEquals(world.hasResource(Wall), false);
});
