import { VoxelWorld } from "@basalt/voxel";
import {
  GameMenu,
  type GameMenuProps,
  TouchButton,
  TouchStick,
  useGame,
  usePointerLock,
  useWorld,
  useWorldEvent,
} from "@basalt/ui";
import type { World } from "@basalt/core";
import type { ComponentChildren } from "preact";
import { type Children, Stat, Stats, useNotice } from "../../common/widgets.tsx";
import { aimedBlock } from "../players/aim.ts";
import { Player } from "../players/data/components.ts";
import { PALETTE } from "../players/data/config.ts";
import { Viewpoint } from "../presentation/presentation.ts";
import { ownPlayer } from "../presentation/systems/view.ts";
import { Build, CommandRefused } from "../shared/commands.ts";
import { CONTROLS, TOUCH_CONTROLS } from "./controls.ts";

export function Hud(
  { menu, children }: Children & { readonly menu: GameMenuProps },
): ComponentChildren {
  return (
    <>
      <Sight />
      <Figures>{children}</Figures>
      <Palette />
      <Notices />
      <TouchStick />
      <div class="basalt-touch-buttons">
        {["Jump", "Dig", "Block", "Build"].map((name) => <TouchButton key={name} name={name} />)}
      </div>
      <GameMenu controls={CONTROLS} touchControls={TOUCH_CONTROLS} {...menu} />
    </>
  );
}

function Sight(): ComponentChildren {
  return (
    <>
      <div class="sight" />
      {!usePointerLock() && <div class="prompt basalt-panel basalt-mouse-only">Click to play</div>}
    </>
  );
}

function aimedMaterial(world: World): string {
  const player = ownPlayer(world),
    hit = player === undefined ? undefined : aimedBlock(world, player);
  return hit ? world.resource(VoxelWorld).materials.get(hit.material).name : "–";
}

/** After a chunk's three coordinates come its runs, each a start, a length and a material. */
function countEdits(world: World): number {
  const lengths = world.resource(VoxelWorld).toJson().edits
    .flatMap((runs) => runs.filter((_, at) => at > 3 && at % 3 === 1));
  return lengths.reduce((sum, length) => sum + length, 0);
}

function Figures({ children }: Children): ComponentChildren {
  return (
    <Stats>
      <Stat
        label="Edits"
        value={useWorld(countEdits, { every: 0.2 })}
        color="#ffd45e"
      />
      <Stat label="Looking at" value={useWorld(aimedMaterial)} isQuiet />
      {children}
    </Stats>
  );
}

function Palette(): ComponentChildren {
  const held = useWorld((world) => {
    const player = ownPlayer(world);
    return player === undefined ? undefined : world.get(player, Player).material;
  });
  return (
    <div class="palette">
      {PALETTE.map((name) => <div key={name} class={name} aria-current={name === held}>{name}
      </div>)}
    </div>
  );
}

function Notices(): ComponentChildren {
  const [notice, show] = useNotice(), { world } = useGame();
  useWorldEvent(CommandRefused, ({ command, reason }) => {
    if (command.seat !== world.resource(Viewpoint).seat) return;
    show(`Cannot ${command instanceof Build ? "build" : "dig"}: ${reason}`);
  });
  return notice;
}
