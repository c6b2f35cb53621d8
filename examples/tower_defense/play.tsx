import { openDevice } from "@basalt/backend";
import { Viewer } from "@basalt/render";
import { playPage, shadowSizeForScreen } from "@basalt/ui";
import { towerDefense } from "./game.ts";
import { Hud } from "./hud.tsx";
import meadow from "./levels/meadow.json" with { type: "json" };
import { checkLevel } from "./parse_level.ts";
import { presentation } from "./presentation/presentation.ts";

await playPage({
  features: [
    ...towerDefense(checkLevel(meadow)),
    ...presentation({ shadowSize: shadowSizeForScreen() }),
  ],
  open: openDevice,
  viewer: Viewer,
  record: true,
  hud: <Hud />,
});
