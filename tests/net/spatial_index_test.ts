import { actions, Game, type GameBuilder, Schedules, type World } from "@basalt/core";
import { LocalNetwork, NetClient, NetServer, protocol } from "@basalt/core/net";
import { installSpatialIndex, SpatialIndex, Transform } from "@basalt/scene";
import { assert, assertEquals } from "@std/assert";

const Action = actions("Action", ["moveX"]);

class Pilot {
  constructor(readonly seat = 0) {}
}

Deno.test("the index is refreshed in each step that a client runs again", () => {
  const ticks: number[] = [];
  let misses = 0;
  function fly(world: World): void {
    world.query(Pilot, Transform).each((ship, { seat }, at) => {
      if (world === game.world) ticks.push(world.tick);
      // It moves before it asks, so the index must have been refreshed before this system.
      const start = at.getPosition();
      at.x += world.axes(Action, seat).value("moveX");
      if (world.resource(SpatialIndex).nearest(start, 0) !== ship) misses++;
    });
  }
  function installShips(game: GameBuilder): void {
    game.register({ Pilot }).addSystem(Schedules.fixedUpdate, fly);
  }
  const ships = protocol("Ships", {
    actions: [Action],
    components: [Pilot, Transform],
    predict: { character: Pilot, components: [Transform], systems: [fly] },
  });
  const features = [installShips, installSpatialIndex()];
  using host = Game.boot({ features });
  using game = Game.boot({ features });
  const server = new NetServer(host, ships, {
    onJoin: ({ seat }) => host.world.spawn([new Pilot(seat), Transform]),
  });
  const network = new LocalNetwork({ latency: 0.1 });
  new NetClient(game, ships, { connect: () => network.connect(server) });
  network.step([host, game], 40);
  game.world.axes(Action).setValue("moveX", 1);
  network.step([host, game], 20);

  ticks.length = 0;
  host.world.single(Transform).x += 100;
  network.step([host, game], 20);
  assert(new Set(ticks).size < ticks.length, "no step ran twice");
  assertEquals(misses, 0);
});
