import {
  bind,
  type Binding,
  EntityBuilder,
  EntityLabel,
  GameMenu,
  ResultDialog,
  TouchButton,
  TouchStick,
  usePulse,
  useWorld,
} from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { useClickSound } from "../common/click_sound.ts";
import { MOVING, Stat, Stats } from "../common/widgets.tsx";
import { outcome } from "./game.ts";
import { Action, Gun, Player, Standing } from "./shared.ts";

export const BINDING: Binding = bind(Action, {
  axes: MOVING,
  buttons: {
    jump: ["Space", "PadA", "Screen:Jump"],
    fire: ["MouseLeft", "KeyF", "PadX", "Screen:Fire"],
  },
});

const CONTROLS = { WASD: "Move", Space: "Jump", "Click or F": "Fire", Esc: "Pause" };
const TOUCH_CONTROLS = { Stick: "Move", Buttons: "Jump and fire" };

export function Hud(): ComponentChildren {
  useClickSound();
  return (
    <>
      <Hurt />
      <RapidFire />
      <StatsRow />
      <TouchStick />
      <div class="basalt-touch-buttons">
        <TouchButton name="Fire" />
        <TouchButton name="Jump" />
      </div>
      <MenuOrResult />
    </>
  );
}

function StatsRow(): ComponentChildren {
  const [lives, score, seconds] = useWorld((world) => {
    const { lives, score, survival } = world.resource(Standing);
    return [lives, score, Math.ceil(survival.remaining)];
  });
  return (
    <Stats>
      <Stat label="Lives" value={"♥".repeat(lives) || "–"} color="#ff6b81" />
      <Stat label="Score" value={score} color="#ffd45e" />
      <Stat label="Hold out" value={`${seconds} s`} isQuiet />
    </Stats>
  );
}

/** Reddens the edges of the picture when a life is lost. */
function Hurt(): ComponentChildren {
  const lives = useWorld((world) => world.resource(Standing).lives);
  const opacity = usePulse(lives, { trigger: (before, now) => now < before, duration: 0.7 });
  return opacity > 0 && <div class="hurt" style={{ opacity }} />;
}

function RapidFire(): ComponentChildren {
  return (
    <EntityBuilder
      matching={[Player]}
      component={Gun}
      select={(gun) => Math.ceil(gun.rapid.remaining)}
    >
      {(seconds) =>
        seconds > 0 && (
          <EntityLabel matching={[Player]} offset={[0, 2.4, 0]}>
            <div class="rapid">Rapid fire {seconds}</div>
          </EntityLabel>
        )}
    </EntityBuilder>
  );
}

function MenuOrResult(): ComponentChildren {
  const end = useWorld(outcome);
  if (!end) return <GameMenu controls={CONTROLS} touchControls={TOUCH_CONTROLS} />;
  return (
    <ResultDialog title={end.result === "won" ? "You held out" : "Buried"}>
      {end.score} points in {Math.floor(end.seconds)} seconds
    </ResultDialog>
  );
}
