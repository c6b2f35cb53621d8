import { GameMenu, ResultDialog, useWorld, useWorldEvent } from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { Stat, Stats, useNotice } from "../../common/widgets.tsx";
import { outcome } from "../game.ts";
import { CommandRefused } from "../shared/commands.ts";
import { WaveStarted } from "../shared/events.ts";
import { levelOf } from "../shared/level.ts";
import { Standing } from "../shared/standing.ts";
import { Shop } from "./shop.tsx";
import { SpotPicker } from "./spot_picker.tsx";

const CONTROLS = {
  "Click, Q E": "Choose a pad",
  "1 2 3": "Build there",
  U: "Upgrade",
  Esc: "Pause",
};

export function Hud(): ComponentChildren {
  return (
    <>
      <SpotPicker />
      <Figures />
      <Notices />
      <Shop />
      <MenuOrResult />
    </>
  );
}

function Figures(): ComponentChildren {
  const { gold, lives, wave } = useWorld((world) => ({ ...world.resource(Standing) }));
  const waves = useWorld((world) => levelOf(world).waves.length);
  return (
    <Stats>
      <Stat label="Gold" value={gold} color="#ffd45e" />
      <Stat label="Lives" value={lives} color="#ff8b98" />
      <Stat label="Wave" value={`${wave}/${waves}`} />
    </Stats>
  );
}

function Notices(): ComponentChildren {
  const [notice, show] = useNotice();
  useWorldEvent(WaveStarted, ({ number }) => show(`Wave ${number} is coming`));
  useWorldEvent(CommandRefused, ({ reason }) => show(`Cannot buy: ${reason}`));
  return notice;
}

function MenuOrResult(): ComponentChildren {
  const end = useWorld(outcome);
  if (!end) {
    return (
      <GameMenu controls={CONTROLS} touchControls={{ Tap: "Choose a stone pad, then a tower" }} />
    );
  }
  return (
    <ResultDialog title={end.result === "won" ? "The island is safe" : "The island has fallen"}>
      {end.kills} creeps stopped, by wave {end.wave}
    </ResultDialog>
  );
}
