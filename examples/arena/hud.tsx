import {
  bind,
  type Binding,
  Dialog,
  EntityBuilder,
  EntityLabel,
  GameMenu,
  GameStateBuilder,
  HealthBar,
  ResultDialog,
  TouchButton,
  TouchStick,
  useGame,
  useHotkey,
  useWorld,
  useWorldEvent,
} from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { useClickSound } from "../common/click_sound.ts";
import { MOVING, Stat, Stats, useNotice } from "../common/widgets.tsx";
import { BuySkill, LeaveShop, WaveStarted } from "./events.ts";
import { Fighter, Foe, HEIGHT, Hero } from "./fighter.ts";
import { outcome } from "./game.ts";
import { Action, costOf, Phase, Progress, type Skill, SKILLS } from "./shared.ts";
import { WAVES } from "./waves.ts";

export const BINDING: Binding = bind(Action, {
  axes: MOVING,
  buttons: {
    strike: ["MouseLeft", "KeyJ", "PadX", "Screen:Strike"],
    roll: ["Space", "PadB", "Screen:Roll"],
    lock: ["MouseRight", "KeyK", "PadRS", "Screen:Lock"],
  },
});

const CONTROLS = {
  WASD: "Move",
  "Click or J": "Strike",
  Space: "Roll through a blow",
  "Right click or K": "Lock on",
  Esc: "Pause",
};
const TOUCH_CONTROLS = { Stick: "Move", Buttons: "Strike, roll and lock on" };

export function Hud(): ComponentChildren {
  useClickSound();
  return (
    <>
      <FoeBars />
      <StatsRow />
      <Notices />
      <TouchStick />
      <div class="basalt-touch-buttons">
        {["Strike", "Roll", "Lock"].map((name) => <TouchButton key={name} name={name} />)}
      </div>
      <GameStateBuilder of={Phase}>
        {(phase) => phase === Phase.shopping && <Shop />}
      </GameStateBuilder>
      <MenuOrResult />
    </>
  );
}

const healthOf = ({ health, maxHealth }: Fighter): number[] => [health, maxHealth];

function StatsRow(): ComponentChildren {
  const wave = useWorld((world) => world.resource(Progress).wave);
  const gold = useWorld((world) => world.resource(Progress).gold);
  return (
    <Stats>
      <EntityBuilder matching={[Hero]} component={Fighter} select={healthOf} pulse={{}}>
        {([health, max], pulse) => (
          <div class="health basalt-panel" style={{ filter: `brightness(${1 + pulse})` }}>
            <b aria-label="Health">{health} / {max}</b>
            <HealthBar value={health} max={max} color="#6fdc7a" label="Hero" />
          </div>
        )}
      </EntityBuilder>
      <Stat label="Wave" value={`${wave}/${WAVES.length}`} />
      <Stat label="Gold" value={gold} color="#ffd45e" />
    </Stats>
  );
}

function FoeBars(): ComponentChildren {
  const { world } = useGame();
  const foes = useWorld((world) => world.query(Foe).entities());
  return foes.map((foe) => (
    <EntityLabel
      key={foe}
      entity={foe}
      offset={[0, 1.2 * HEIGHT * world.get(foe, Fighter).stats.scale, 0]}
    >
      <EntityBuilder entity={foe} component={Fighter} select={healthOf}>
        {([health, max]) =>
          health < max && <HealthBar value={health} max={max} width={46} label="Foe" />}
      </EntityBuilder>
    </EntityLabel>
  ));
}

function Notices(): ComponentChildren {
  const [notice, show] = useNotice();
  useWorldEvent(
    WaveStarted,
    ({ number }) => show(number < WAVES.length ? `Wave ${number}` : "The last wave"),
  );
  return notice;
}

/** Shows only one of the two, so that the menu cannot open under the result. */
function MenuOrResult(): ComponentChildren {
  const end = useWorld(outcome);
  if (!end) return <GameMenu controls={CONTROLS} touchControls={TOUCH_CONTROLS} />;
  return (
    <ResultDialog title={end.result === "won" ? "Champion" : "Fallen"}>
      {end.kills} foes beaten, by wave {end.wave}
    </ResultDialog>
  );
}

function Shop(): ComponentChildren {
  const game = useGame();
  const gold = useWorld((world) => world.resource(Progress).gold);
  const leave = (): void => game.send(new LeaveShop());
  // Not Enter, which also presses whichever button has the focus.
  useHotkey("KeyN", () => {
    if (!game.world.clock.paused) leave();
  });
  return (
    <Dialog title="Skills" class="shop">
      <p>
        You have <b>{gold} gold</b>
      </p>
      {SKILLS.map((skill) => <Offer key={skill.name} skill={skill} gold={gold} />)}
      <button type="button" class="basalt-primary" onClick={leave}>
        Next wave <kbd class="basalt-mouse-only">N</kbd>
      </button>
    </Dialog>
  );
}

function Offer(
  { skill, gold }: { readonly skill: Skill; readonly gold: number },
): ComponentChildren {
  const game = useGame();
  const { name, effect } = skill;
  const cost = useWorld((world) => costOf(skill, world.resource(Progress)));
  return (
    <button
      type="button"
      disabled={cost === undefined || cost > gold}
      onClick={() => game.send(new BuySkill(name))}
    >
      {name}
      <small>{effect}</small>
      <b>{cost === undefined ? "Mastered" : `${cost} gold`}</b>
    </button>
  );
}
