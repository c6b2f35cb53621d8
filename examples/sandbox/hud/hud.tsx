import { VoxelWorld } from "@basalt/voxel";
import {
  GameMenu,
  type GameMenuProps,
  TouchButton,
  TouchStick,
  usePointerLock,
  useWorld,
} from "@basalt/ui";
import type { World } from "@basalt/core";
import type { ComponentChildren } from "preact";
import { type Children, Stat, Stats } from "../../common/widgets.tsx";
import { aimedBlock } from "../players/aim.ts";
import { ownPlayer } from "../presentation/systems/view.ts";
import { CONTROLS, TOUCH_BUTTONS, TOUCH_CONTROLS } from "./controls.ts";
import { Notices } from "./notices.tsx";
import { Palette } from "./palette.tsx";

interface HudProps extends Children {
  readonly menu: GameMenuProps;
  /** What is wrong with the connection to a server. */
  readonly warning?: string;
}

/** What the solo and the online HUD share. Its children are more figures. */
export function Hud({ menu, warning, children }: HudProps): ComponentChildren {
  return (
    <>
      <Sight />
      <Figures>{children}</Figures>
      <Palette />
      <Notices warning={warning} />
      <TouchStick />
      <div class="basalt-touch-buttons">
        {TOUCH_BUTTONS.map((name) => <TouchButton key={name} name={name} />)}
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
  const player = ownPlayer(world);
  const hit = player === undefined ? undefined : aimedBlock(world, player);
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
