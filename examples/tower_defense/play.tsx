import { openDevice } from "@basalt/backend";
import { Viewer } from "@basalt/render";
import { playPage, shadowSizeForScreen } from "@basalt/ui";
import { loadExampleSounds } from "../common/sounds.ts";
import { towerDefense } from "./game.ts";
import { Hud } from "./hud.tsx";
import meadow from "./levels/meadow.json" with { type: "json" };
import { checkLevel } from "./parse_level.ts";
import { presentation } from "./presentation/presentation.ts";
import { SOUNDS } from "./presentation/sounds.ts";

await playPage({
  features: [
    ...towerDefense(checkLevel(meadow)),
    ...presentation({ sounds: await loadExampleSounds(SOUNDS), shadowSize: shadowSizeForScreen() }),
  ],
  open: openDevice,
  viewer: Viewer,
  record: true,
  hud: <Hud />,
});
