import { playPage, shadowSizeForScreen } from "../common/page.tsx";
import { towerDefense } from "./game.ts";
import { Hud } from "./hud/hud.tsx";
import { checkLevel } from "./level/parse_level.ts";
import meadow from "./levels/meadow.json" with { type: "json" };
import { presentation } from "./presentation/presentation.ts";

await playPage({
  features: [
    ...towerDefense(checkLevel(meadow)),
    ...presentation({ shadowSize: shadowSizeForScreen() }),
  ],
  hud: <Hud />,
});
