/**
 * The file is a store of format 1, with a closed room, and a room with an unfinished log and an
 * occupied seat. Every later version must open it: never write it again.
 */
import { Game } from "@basalt/core";
import { assertEquals } from "@std/assert";
import { openStore } from "../../core/server/store/mod.ts";
import { FERRY, installFerry } from "./ferry.ts";

Deno.test("the store of format 1 opens, and its log replays", async () => {
  const directory = Deno.makeTempDirSync();
  const path = `${directory}/ferry.db`;
  Deno.writeFileSync(path, Deno.readFileSync(new URL("format_1.store.db", import.meta.url)));
  const store = await openStore(path, { dropUnreplayable: false, saveSeconds: 30 });
  try {
    assertEquals([...store.unfinishedRooms], ["main"]);
    const rooms = [...store.roomNames].map((name) => {
      const game = Game.boot({ features: [installFerry] });
      const { abandonedSeats } = store.openRoom(name, game, FERRY);
      return [name, game.world.tick, game.digest(), abandonedSeats];
    });
    assertEquals(rooms, [
      ["docked", 20, "f2f94cccc23295dd", []],
      ["main", 154, "87cf8d3837241588", [{ seat: 1, playerId: "p-7", name: "Zoë" }]],
    ]);
  } finally {
    store.close();
    Deno.removeSync(directory, { recursive: true });
  }
});
