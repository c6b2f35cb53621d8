import { openDevice } from "@basalt/backend";
import { Game } from "@basalt/core";
import { loadRapier } from "@basalt/physics";
import { Viewer } from "@basalt/render";
import { pageSeed, play, shadowSizeForScreen } from "@basalt/ui";
import { sandbox } from "./game.ts";
import { sandboxClient } from "./online.ts";
import { BINDING } from "./page/hud.tsx";
import { currentDestination } from "./page/join_form.tsx";
import { joinServer, Online } from "./page/online.tsx";
import { noteOnline, restoreSoloWorld, Solo } from "./page/solo.tsx";
import { loadAudio } from "./presentation/audio.ts";
import { presentation } from "./presentation/presentation.ts";

const [rapier, audio] = await Promise.all([loadRapier(), loadAudio()]);
const shadowSize = shadowSizeForScreen();
const { server, name } = currentDestination();

const features = server === undefined
  ? [...sandbox({ rapier }), ...presentation({ seat: 0, shadowSize }), ...audio]
  : [...sandboxClient(rapier), ...presentation({ shadowSize }), ...audio];
if (server !== undefined) noteOnline(true);
const game = Game.boot({ features, seed: pageSeed() });

await play({
  game,
  open: openDevice,
  view: (game, device) => new Viewer(game, device),
  hud: server === undefined
    ? <Solo restoreProblem={restoreSoloWorld(game)} />
    : <Online address={server} client={await joinServer(game, server, name)} />,
  input: [BINDING],
  record: server === undefined,
});
