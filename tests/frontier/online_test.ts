import { Game } from "@basalt/core";
import { LocalNetwork, NetClient, NetServer } from "@basalt/core/net";
import { assert, assertEquals } from "@std/assert";
import { follow } from "../../examples/frontier/bot.ts";
import { Chest, Opened } from "../../examples/frontier/chests.ts";
import { Command } from "../../examples/frontier/commands.ts";
import { Join } from "../../examples/frontier/events.ts";
import { frontier } from "../../examples/frontier/game.ts";
import { Inventory } from "../../examples/frontier/items.ts";
import { FRONTIER } from "../../examples/frontier/online.ts";
import { Player } from "../../examples/frontier/players.ts";
import { AT_SPOT, flatten, rapier } from "./fixtures.ts";

Deno.test("two clients share a chest, and never get each other's inventory", () => {
  const features = frontier({ rapier, players: 0, kit: { chest: 1, iron: 5 } });
  using host = Game.boot({ features });
  using annGame = Game.boot({ features });
  using bobGame = Game.boot({ features });
  flatten(host.world);
  const server = new NetServer(host, FRONTIER, {
    onJoin: ({ seat, playerId }) => host.send(new Join(seat, playerId)),
    onCommand: ({ seat }, order) => host.send(new Command(seat, order)),
  });
  const network = new LocalNetwork({ latency: 0.03 });
  const [ann, bob] = [annGame, bobGame].map((game) => {
    const client = new NetClient(game, FRONTIER, { connect: () => network.connect(server) });
    const { world } = game;
    const isOpen = () => world.has(client.character!, Opened);
    const own = () => world.get(client.character!, Inventory).counts;
    const chest = () => world.tryGet(world.single(Chest), Inventory)?.counts;
    return { client, world, isOpen, own, chest };
  });

  function until(isSo: () => unknown, beforeStep = () => {}): void {
    for (let tick = 0; !isSo(); tick++) {
      assert(tick < 600, `it never came about that ${isSo}`);
      beforeStep();
      network.step([host, annGame, bobGame]);
      for (const { client, world, isOpen } of [ann, bob]) {
        world.query(Inventory).each((holder) =>
          assert(holder === client.character || world.has(holder, Chest) && isOpen())
        );
      }
    }
  }
  function open({ client, world, isOpen }: typeof ann): void {
    const start = world.tick;
    until(isOpen, () => {
      const press = world.tick > start + 20 ? "use" : undefined;
      follow(world, client.character!, 0, { lookAt: AT_SPOT, press });
    });
  }

  until(() => [ann, bob].every(({ world }) => world.query(Player).count() === 2));
  open(ann);
  bob.client.send({ kind: "store", item: "iron", count: 1 }); // He has not opened it.
  ann.client.send({ kind: "store", item: "iron", count: 3 });
  until(() => ann.chest()?.iron);
  assertEquals([ann.own(), ann.chest(), bob.chest()], [{ iron: 2 }, { iron: 3 }, undefined]);

  open(bob);
  assertEquals(bob.chest(), { iron: 3 });
  for (const { client } of [ann, bob]) client.send({ kind: "take", item: "iron", count: 2 });
  until(() => !ann.chest()!.iron && !bob.chest()!.iron);
  assertEquals(ann.own().iron! + bob.own().iron!, 10);

  ann.client.send({ kind: "close" });
  until(() => !ann.isOpen());
  assertEquals([ann.chest(), bob.chest()], [undefined, {}]);
});
