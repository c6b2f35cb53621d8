import { assertEquals } from "@std/assert";
import { Game } from "../game/game.ts";
import { protocol } from "../net/protocol/protocol.ts";
import { ServerReasons } from "../net/protocol/reasons.ts";
import { JoinLimits } from "./address_limits.ts";
import { parseAddress } from "./addresses.ts";
import type { ServerLimits } from "./options.ts";
import { settingsOf } from "./settings.ts";

function queueWith(limits: ServerLimits) {
  const game = { protocol: protocol("Empty", {}), boot: () => Game.boot() };
  const joins = new JoinLimits(settingsOf({ ...game, players: 1, limits }));
  const outcomes: string[] = [];
  return {
    joins,
    apply(name: string, address: string) {
      const applicant = { address: parseAddress(address), isOpen: true };
      joins.waitForTurn(applicant).then((refusal) => outcomes.push(refusal ?? name));
      return applicant;
    },
    async after(seconds: number) {
      joins.advance(seconds);
      await Promise.resolve();
      return outcomes.splice(0);
    },
  };
}

Deno.test("an address over its rate waits in order, and delays no other address", async () => {
  const { apply, after } = queueWith({ maxSeatsPerAddress: 2, maxJoinRate: 0.3 });
  const [, , quitter] = ["a", "b", "c", "d", "e", "f"].map((name) => apply(name, "192.0.2.1"));
  apply("other", "192.0.2.2");
  assertEquals(await after(0), ["a", "b", "other"]);
  quitter.isOpen = false;
  assertEquals(await after(0.5), [ServerReasons.connectionLost]);
  assertEquals(await after(0.5), ["d"]);
  assertEquals(await after(3), ["e"]);
  assertEquals(await after(3), ["f"]);
});

Deno.test("a join that has waited 10 s is refused, with the limit that held it", async () => {
  const slow = queueWith({ maxSeatsPerAddress: 1, maxJoinRatePerAddress: 0.01 });
  for (const name of ["a", "b"]) slow.apply(name, "192.0.2.1");
  assertEquals([await slow.after(9), await slow.after(1)], [["a"], [
    ServerReasons.joiningTooOften,
  ]]);
  const busy = queueWith({ maxJoinRate: 0.01 });
  for (const name of ["1", "2"]) busy.apply(name, `192.0.2.${name}`);
  assertEquals([await busy.after(9), await busy.after(1)], [["1"], [ServerReasons.busy]]);
});

Deno.test("an address adds ten rooms an hour, and loopback any number", () => {
  const { joins } = queueWith({});
  const added = (address: string) =>
    Array.from({ length: 50 }).filter(() => joins.tryAddRoom(parseAddress(address))).length;
  assertEquals([added("192.0.2.1"), added("192.0.2.2"), added("::1")], [10, 10, 50]);
  joins.advance(1800);
  assertEquals(added("192.0.2.1"), 5);
});
