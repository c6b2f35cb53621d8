/** The files hold unseen changes. Every later version must open them: never write them again. */
import { Game } from "@basalt/core";
import { assertEquals } from "@std/assert";
import { installPantry, Ledger } from "./pantry.ts";
import { formatOf } from "./rewrite.ts";

const read = (name: string) => Deno.readFileSync(new URL(name, import.meta.url));
const SAVE = read("changes.save.basalt");
const RECORDING = read("format_3.recording.basalt");
const ENDED = "778a3a19d47378a7";

Deno.test("the save with unseen changes opens, and its systems then see them", () => {
  using game = Game.boot({ features: [installPantry] });
  game.load(SAVE);
  assertEquals([formatOf(SAVE), game.digest()], [2, "2edf4ee69e642743"]);
  game.step(33);
  assertEquals(game.world.resource(Ledger).entries, ["9,9,9,0", "2,4,3,2", "2,4,4,2"]);
  assertEquals(game.digest(), ENDED);
});

Deno.test("the recording of format 3 replays", () => {
  using game = Game.boot({ features: [installPantry] });
  assertEquals(game.replay(RECORDING).divergence?.message, undefined);
  assertEquals([formatOf(RECORDING), game.digest()], [3, ENDED]);
});

Deno.test("files take the newer formats only once a system has asked", () => {
  using game = Game.boot({ features: [installPantry] });
  const formats = () => [game.save(), game.record({ from: "snapshot" }).stop()].map(formatOf);
  game.step(29);
  assertEquals(formats(), [1, 2]);
  game.step();
  assertEquals(formats(), [2, 3]);
});
