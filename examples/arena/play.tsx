import { openDevice } from "@basalt/backend";
import { loadRapier } from "@basalt/physics";
import { Viewer } from "@basalt/render";
import { playPage, shadowSizeForScreen } from "@basalt/ui";
import { arena } from "./game.ts";
import { BINDING, Hud } from "./hud.tsx";
import { loadLevel } from "./level.ts";
import { loadAudio } from "./presentation/audio.ts";
import { loadModels, presentation } from "./presentation/presentation.ts";

const base = document.baseURI;
const [rapier, level, models, audio] = await Promise.all([
  loadRapier(),
  loadLevel(base),
  loadModels(base),
  loadAudio(),
]);

await playPage({
  features: [
    ...arena({ rapier, level }),
    ...presentation(level, models, { shadowSize: shadowSizeForScreen() }),
    ...audio,
  ],
  open: openDevice,
  viewer: Viewer,
  record: true,
  hud: <Hud />,
  input: [BINDING],
});
