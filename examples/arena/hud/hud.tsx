import {
  EntityBuilder,
  EntityLabel,
  GameMenu,
  GameStateBuilder,
  HealthBar,
  ResultDialog,
  TouchButton,
  TouchStick,
  useGame,
  useWorld,
  useWorldEvent,
} from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { Stat, Stats, useNotice } from "../../common/widgets.tsx";
import { outcome } from "../game.ts";
import { WaveStarted } from "../shared/events.ts";
import { Fighter, Foe, Hero } from "../shared/fighter.ts";
import { HEIGHT } from "../shared/kinds.ts";
import { Phase, Progress } from "../shared/progress.ts";
import { WAVES } from "../waves/data/plan.ts";
import { CONTROLS, TOUCH_CONTROLS } from "./controls.ts";
import { Shop } from "./shop.tsx";

export function Hud(): ComponentChildren {
  return (
    <>
      <FoeBars />
      <Figures />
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

function Figures(): ComponentChildren {
  const [wave, gold] = useWorld((
    world,
  ) => [world.resource(Progress).wave, world.resource(Progress).gold]);
  return (
    <Stats>
      <EntityBuilder matching={[Hero]} component={Fighter} select={healthOf} pulse={{}}>
        {([health, most], pulse) => (
          <div class="health basalt-panel" style={{ filter: `brightness(${1 + pulse})` }}>
            <b aria-label="Health">{health} / {most}</b>
            <HealthBar value={health} max={most} color="#6fdc7a" label="Hero" />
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
      offset={[0, 1.2 * HEIGHT * world.get(foe, Fighter).build.scale, 0]}
    >
      <EntityBuilder entity={foe} component={Fighter} select={healthOf}>
        {([health, most]) =>
          health < most && <HealthBar value={health} max={most} width={46} label="Foe" />}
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

/** Never both, or the menu would open under the result. */
function MenuOrResult(): ComponentChildren {
  const end = useWorld(outcome);
  if (!end) return <GameMenu controls={CONTROLS} touchControls={TOUCH_CONTROLS} />;
  return (
    <ResultDialog title={end.result === "won" ? "Champion" : "Fallen"}>
      {end.kills} foes beaten, by wave {end.wave}
    </ResultDialog>
  );
}
