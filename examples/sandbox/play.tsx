import { loadRapier } from "@basalt/physics";
import { playPage, shadowSizeForScreen } from "../common/page.tsx";
import { sandbox } from "./game.ts";
import { BINDING } from "./hud/controls.ts";
import { Online } from "./hud/online.tsx";
import { Solo } from "./hud/solo.tsx";
import { sandboxClient } from "./online/online.ts";
import { currentDestination } from "./page/destination.ts";
import { joinServer } from "./page/join_server.ts";
import { noteOnline, restoreSoloWorld } from "./page/solo_world.ts";
import { presentation } from "./presentation/presentation.ts";

const rapier = await loadRapier();
const shadowSize = shadowSizeForScreen();
const { server, name } = currentDestination();

if (server === undefined) {
  await playPage({
    features: [...sandbox({ rapier }), ...presentation({ seat: 0, shadowSize })],
    hud: (game) => <Solo restoreProblem={restoreSoloWorld(game)} />,
    input: [BINDING],
  });
} else {
  noteOnline(true);
  await playPage({
    features: [...sandboxClient(rapier), ...presentation({ shadowSize })],
    hud: (game) => <Online address={server} client={joinServer(game, server, name)} />,
    input: [BINDING],
    record: false,
  });
}
