import type { World } from "@basalt/core";
import {
  bind,
  GameMenu,
  type GameMenuProps,
  TouchButton,
  TouchStick,
  useFrame,
  useGame,
  usePointerLock,
  useWorld,
  useWorldEvent,
} from "@basalt/ui";
import { VoxelWorld } from "@basalt/voxel";
import type { ComponentChildren } from "preact";
import { useClickSound } from "../../common/click_sound.ts";
import { type Children, MOVING, Stat, Stats, useNotice } from "../../common/widgets.tsx";
import { Build, CommandRefused, CrateRefused, Dig } from "../events.ts";
import { aimedBlock, PALETTE, Player } from "../players.ts";
import { ownPlayer, Viewpoint } from "../presentation/view.ts";
import { Action } from "../shared.ts";

/** Radians for each pixel, and for each second of a stick. */
const MOUSE = -0.0022;
const FINGER = -0.006;
const STICK = -2.8;

export const BINDING = bind(Action, {
  pointerLock: true,
  axes: MOVING,
  deltas: {
    lookX: { MouseX: MOUSE, DragX: FINGER, PadRightX: STICK },
    lookY: { MouseY: MOUSE, DragY: FINGER, PadRightY: STICK },
  },
  buttons: {
    jump: ["Space", "PadA", "Screen:Jump"],
    dig: ["MouseLeft", "PadX", "Screen:Dig"],
    build: ["MouseRight", "PadB", "Screen:Build"],
    next: ["KeyE", "PadY", "Screen:Block"],
    drop: ["KeyQ", "PadDown", "Screen:Crate"],
  },
});

/** From the bottom right, two to a row. */
const TOUCH_BUTTONS = ["Jump", "Dig", "Crate", "Build", "Block"];

const CONTROLS = {
  WASD: "Walk",
  Space: "Jump",
  "Left click": "Dig",
  "Right click": "Build",
  E: "Next block",
  Q: "Drop a crate",
  Esc: "Menu",
};
const TOUCH_CONTROLS = {
  Stick: "Walk",
  Drag: "Look",
  Buttons: "Jump, dig, build, drop a crate, next block",
  Palette: "Choose a block",
};

interface HudProps extends Children {
  readonly menu: GameMenuProps;
  /** What is wrong with the connection to a server. */
  readonly warning?: string;
}

/** What the solo and the online HUD share. Its children are more `Stat`s. */
export function Hud({ menu, warning, children }: HudProps): ComponentChildren {
  useClickSound();
  return (
    <>
      <Crosshair />
      <WorldStats>{children}</WorldStats>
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

function Crosshair(): ComponentChildren {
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

function WorldStats({ children }: Children): ComponentChildren {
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

function heldMaterial(world: World): string | undefined {
  const player = ownPlayer(world);
  return player === undefined ? undefined : world.get(player, Player).material;
}

/** The blocks to build with. A tap or a click chooses one. */
function Palette(): ComponentChildren {
  const { world } = useGame();
  const held = useWorld(heldMaterial);
  const choose = (number: number): void => world.axes(Action).setValue("next", number);

  // A choice is held until it has taken effect, since a server may merge short inputs.
  useFrame(() => {
    const number = world.input(Action).pending().values?.next;
    if (number === undefined || number !== world.input(Action).capture().values?.next) return;
    if (PALETTE[number - 1] === heldMaterial(world)) choose(0);
  });

  return (
    <div class="palette">
      {PALETTE.map((name, index) => (
        <button
          key={name}
          type="button"
          class={name}
          aria-current={name === held}
          onClick={() => choose(index + 1)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

const DROP = "drop a crate";

/** Says why the player's action was refused. A `warning` takes its place for as long as there is one. */
function Notices({ warning }: { readonly warning?: string }): ComponentChildren {
  const [notice, show] = useNotice();
  const { world } = useGame();

  function showRefusal(seat: number | undefined, action: string, reason: string): void {
    if (seat === world.resource(Viewpoint).seat) show(`Cannot ${action}: ${reason}`);
  }

  useWorldEvent(CrateRefused, ({ seat, reason }) => showRefusal(seat, DROP, reason));
  useWorldEvent(CommandRefused, ({ command, reason }) => {
    const action = command instanceof Build ? "build" : command instanceof Dig ? "dig" : DROP;
    showRefusal(command.seat, action, reason);
  });
  return warning ? <div role="alert" class="warning basalt-panel">{warning}</div> : notice;
}
