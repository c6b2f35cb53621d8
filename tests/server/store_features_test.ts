/** Games that use each of the engine's features come back from a save and a log, at any moment. */
import { Game } from "@basalt/core";
import { protocol } from "@basalt/core/net";
import { loadRapier } from "@basalt/physics";
import { assertEquals } from "@std/assert";
import { Folder } from "../../core/server/store/fixtures_test.ts";
import { arena } from "../../examples/arena/game.ts";
import { loadLevel } from "../../examples/arena/level.ts";
import { rockfall } from "../../examples/rockfall/game.ts";
import { bootConvoy } from "../formats/convoy.ts";
import { HORDE, playToSave } from "../formats/horde.ts";
import { ORRERY } from "../formats/orrery.ts";
import { installPantry } from "../formats/pantry.ts";
import { SPRING } from "../formats/spring.ts";

const rapier = await loadRapier();
const level = await loadLevel(new URL("../../examples/arena/", import.meta.url).href);
const NO_INPUT = protocol("Features", {});

const GAMES: Record<string, () => Game> = {
  "relations": bootConvoy,
  "change tracking": () => Game.boot({ features: [installPantry] }),
  "states, timers and hierarchies": () => Game.boot(ORRERY),
  "water in an endless world": () => Game.boot(SPRING),
  "a crowd"() {
    const game = Game.boot({ features: HORDE });
    playToSave(game);
    return game;
  },
  "bodies": () => Game.boot({ features: rockfall(rapier, { bot: true }) }),
  "characters and projectiles": () => Game.boot({ features: arena({ rapier, level, bot: true }) }),
};

for (const [name, boot] of Object.entries(GAMES)) {
  Deno.test(`a game with ${name} survives a crash`, async () => {
    using folder = new Folder();
    // With no input, it is saved ten times less often than this.
    const store = await folder.open(folder.path, { saveSeconds: 0.25 });
    using game = boot();
    store.openRoom("main", game, NO_INPUT);
    for (let commit = 1; commit <= 120; commit++) {
      for (const seconds of [0.017, 0.004, 0.031]) game.frame(seconds);
      store.commit();
      if (commit % 40 !== 0) continue;
      const reopened = await folder.open(folder.crash());
      assertEquals([...reopened.unfinishedRooms], ["main"]);
      using recovered = boot();
      reopened.openRoom("main", recovered, NO_INPUT).close();
      assertEquals(recovered.digest(), game.digest());
    }
    store.close();
  });
}
