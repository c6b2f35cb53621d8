import { loadRapier } from "@basalt/physics";
import { playPage, shadowSizeForScreen } from "../common/page.tsx";
import { sandbox } from "./game.ts";
import { bindSeat } from "./hud/controls.ts";
import { Hud } from "./hud/hud.tsx";
import { presentation } from "./presentation/presentation.ts";

await playPage({
  features: [
    ...sandbox({ rapier: await loadRapier() }),
    ...presentation({ seat: 0, shadowSize: shadowSizeForScreen() }),
  ],
  hud: <Hud />,
  input: [bindSeat(0)],
});
