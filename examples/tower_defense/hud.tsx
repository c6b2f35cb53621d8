import { playSound } from "@basalt/audio";
import type { World } from "@basalt/core";
import { Stage } from "@basalt/render";
import { currentView, Transform } from "@basalt/scene";
import {
  Dialog,
  GameMenu,
  ResultDialog,
  useGame,
  useHotkey,
  usePadButton,
  useWorld,
  useWorldEvent,
} from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { useClickSound } from "../common/click_sound.ts";
import { Stat, Stats, useNotice } from "../common/widgets.tsx";
import { WaveStarted } from "./events.ts";
import { outcome } from "./game.ts";
import { type Attack, findKind, levelOf, type Tier } from "./level.ts";
import { Selection } from "./presentation/towers.ts";
import {
  BuildTower,
  type Command,
  CommandRefused,
  Spot,
  spotAt,
  Standing,
  UpgradeTower,
} from "./shared.ts";

const CONTROLS = {
  "Click, Q E": "Choose a pad",
  "1 2 3": "Build there",
  U: "Upgrade",
  Esc: "Pause",
};

export function Hud(): ComponentChildren {
  useClickSound();
  return (
    <>
      <SpotPicker />
      <StatsRow />
      <Notices />
      <Shop />
      <MenuOrResult />
    </>
  );
}

function StatsRow(): ComponentChildren {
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

/** In CSS pixels. On a phone a pad is smaller than a fingertip, so the nearest one counts. */
const REACH = 44;

/** Selects a spot: by a click or a tap anywhere on the picture, or in turn by keys or a gamepad. */
function SpotPicker(): ComponentChildren {
  const { world } = useGame();

  function choose(spot: number | undefined): void {
    world.resource(Selection).spot = spot;
    if (spot !== undefined) playSound(world, "click", { bus: "interface" });
  }

  function select({ currentTarget, offsetX, offsetY }: PointerEvent): void {
    const picture = currentTarget as Element;
    choose(
      spotUnder(world, picture, offsetX, offsetY) ?? spotNear(world, picture, offsetX, offsetY),
    );
  }

  function selectNext(step: 1 | -1): void {
    if (world.clock.paused || outcome(world)) return;
    const count = levelOf(world).spots.length;
    const from = world.resource(Selection).spot ?? (step > 0 ? -1 : 0);
    choose((from + step + count) % count);
  }

  useHotkey("KeyQ", () => selectNext(-1));
  useHotkey("KeyE", () => selectNext(1));
  usePadButton("PadLB", () => selectNext(-1));
  usePadButton("PadRB", () => selectNext(1));
  return <div class="field" onPointerDown={select} />;
}

/** The spot whose pad or tower is drawn at a point. */
function spotUnder(world: World, picture: Element, x: number, y: number): number | undefined {
  const picked = world.resource(Stage).pick(x / picture.clientWidth, y / picture.clientHeight);
  return picked && world.tryGet(picked.entity, Spot)?.index;
}

function spotNear(world: World, picture: Element, x: number, y: number): number | undefined {
  const view = currentView(world);
  let nearest: number | undefined;
  let least = REACH;
  world.query(Spot, Transform).each((_entity, { index }, at) => {
    const point = view?.worldToScreen(at.x, at.y + 0.5, at.z);
    if (!point) return;
    const distance = Math.hypot(
      point.x * picture.clientWidth - x,
      point.y * picture.clientHeight - y,
    );
    if (distance < least) [nearest, least] = [index, distance];
  });
  return nearest;
}

function selectedSpot(world: World): Spot | undefined {
  const entity = spotAt(world, world.resource(Selection).spot);
  return entity === undefined ? undefined : world.get(entity, Spot);
}

/** What can be bought for the selected spot. */
function Shop(): ComponentChildren {
  const spot = useWorld(selectedSpot);
  const { world } = useGame();
  if (spot === undefined) {
    return <div class="advice basalt-panel">Choose a stone pad to build on</div>;
  }
  const close = (): void => void (world.resource(Selection).spot = undefined);
  return (
    <Dialog key={spot.index} title={`Pad ${spot.index + 1}`} class="shop" docked onClose={close}>
      {spot.tower === undefined
        ? <Towers spot={spot.index} />
        : <Upgrade key={spot.tier} spot={spot.index} tower={spot.tower} tier={spot.tier} />}
    </Dialog>
  );
}

function Towers({ spot }: { readonly spot: number }): ComponentChildren {
  const { towers } = useWorld(levelOf);
  const { world } = useGame();
  return towers.map(({ name, tiers }, index) => (
    <Offer
      key={name}
      label={name}
      hotkey={`Digit${index + 1}`}
      tier={tiers[0]}
      command={new BuildTower(spot, name)}
      onPreview={() => world.resource(Selection).tower = name}
    />
  ));
}

interface UpgradeProps {
  readonly spot: number;
  readonly tower: string;
  readonly tier: number;
}

function Upgrade({ spot, tower, tier }: UpgradeProps): ComponentChildren {
  const { towers } = useWorld(levelOf);
  const next = findKind(towers, tower)?.tiers[tier + 1];
  if (next === undefined) return <p>Fully upgraded</p>;
  return (
    <Offer label={`Upgrade ${tower}`} hotkey="KeyU" tier={next} command={new UpgradeTower(spot)} />
  );
}

interface OfferProps {
  readonly label: string;
  readonly hotkey: string;
  readonly tier: Tier;
  readonly command: Command;
  /** Called when the pointer or the focus comes to it. */
  readonly onPreview?: () => void;
}

function Offer({ label, hotkey, tier, command, onPreview }: OfferProps): ComponentChildren {
  const game = useGame();
  const buy = (): void => game.send(command);
  const isAffordable = useWorld((world) => world.resource(Standing).gold >= tier.cost);
  useHotkey(hotkey, () => game.world.clock.paused || buy());
  return (
    <button
      type="button"
      disabled={!isAffordable}
      onClick={buy}
      onPointerEnter={onPreview}
      onFocus={onPreview}
    >
      <span>{label}</span>
      <small>{effectOf(tier.attack)}</small>
      <b>{tier.cost} gold</b>
    </button>
  );
}

function effectOf(attack: Attack): string {
  if (attack.type === "frost") return `slows by ${Math.round(100 * (1 - attack.speedFactor))}%`;
  return `${attack.damage} ${attack.type === "shell" ? "splash" : "damage"}`;
}
