import { loadRapier } from "@basalt/physics";
import { playPage, shadowSizeForScreen } from "../common/page.tsx";
import { rockfall } from "./game.ts";
import { BINDING } from "./hud/controls.ts";
import { Hud } from "./hud/hud.tsx";
import { presentation } from "./presentation/presentation.ts";

await playPage({
  features: [
    ...rockfall(await loadRapier()),
    ...presentation({ shadowSize: shadowSizeForScreen() }),
  ],
  hud: <Hud />,
  input: [BINDING],
});
