import { loadRapier } from "@basalt/physics";
import { playPage, shadowSizeForScreen } from "../common/page.tsx";
import { sandbox } from "./game.ts";
import { BINDING } from "./hud/controls.ts";
import { Hud } from "./hud/hud.tsx";
import { JoinForm, joinServer, Online } from "./hud/online.tsx";
import { sandboxClient } from "./online/online.ts";
import { presentation } from "./presentation/presentation.ts";

const rapier = await loadRapier(), shadowSize = shadowSizeForScreen();
const query = new URLSearchParams(location.search), server = query.get("server");

await playPage(
  server === null
    ? {
      features: [...sandbox({ rapier }), ...presentation({ seat: 0, shadowSize })],
      hud: <Hud menu={{ saveSlot: "sandbox", children: <JoinForm /> }} />,
      input: [BINDING],
    }
    : {
      features: [...sandboxClient(rapier), ...presentation({ shadowSize })],
      hud: (game) => <Online client={joinServer(game, server, query.get("name") ?? "")} />,
      input: [BINDING],
      record: false,
    },
);
