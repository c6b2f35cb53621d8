import { openDevice } from "@basalt/backend";
import { loadRapier } from "@basalt/physics";
import { Viewer } from "@basalt/render";
import { playPage, shadowSizeForScreen } from "@basalt/ui";
import { loadExampleSounds } from "../common/sounds.ts";
import { rockfall } from "./game.ts";
import { BINDING, Hud } from "./hud.tsx";
import { presentation } from "./presentation/presentation.ts";
import { SOUNDS } from "./presentation/sounds.ts";

await playPage({
  features: [
    ...rockfall(await loadRapier()),
    ...presentation({ sounds: await loadExampleSounds(SOUNDS), shadowSize: shadowSizeForScreen() }),
  ],
  open: openDevice,
  viewer: Viewer,
  record: true,
  hud: <Hud />,
  input: [BINDING],
});
