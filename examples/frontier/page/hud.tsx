/** The HUD. It reads only what a server replicates, so it is the same alone and online. */
import { EntityBuilder, EntityLabel, GameMenu, TouchButton, TouchStick } from "@basalt/ui";
import { useInputDevice, usePointerLock, useWorld, useWorldEvent } from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { useClickSound } from "../../common/click_sound.ts";
import { Stat, Stats, useNotice } from "../../common/widgets.tsx";
import type { Order } from "../commands.ts";
import { NightEnded, NightFell, Refused } from "../events.ts";
import { Calendar } from "../nights.ts";
import { Player, playerAt } from "../players.ts";
import { BODY, Dead } from "../shared.ts";
import { Bag } from "./bag.tsx";
import { controlsOf, KEYS } from "./controls.ts";
import { Guide } from "./guide.tsx";
import { Hotbar } from "./hotbar.tsx";
import type { PlayerProps, Seat } from "./seat.ts";

export function Hud(
  { seat, online }: { readonly seat: Seat; readonly online?: boolean },
): ComponentChildren {
  useClickSound();
  const device = useInputDevice();
  const player = useWorld((world) => playerAt(world, seat.seat));
  const send = (order: Order): unknown => seat.send(order);
  return (
    // The right click that opens a chest ends on its dialog.
    <div onContextMenu={(event) => event.preventDefault()}>
      {player !== undefined && <Names player={player} />}
      {player !== undefined && <Playing key={player} player={player} send={send} />}
      <Clock />
      <Notices seat={seat} />
      <GameMenu online={online} controls={controlsOf(KEYS[device])} />
    </div>
  );
}

function Playing({ player, send }: PlayerProps): ComponentChildren {
  const isLocked = usePointerLock();
  const hasMouse = useInputDevice() === "keyboard";
  const respawnIn = useWorld((world) => world.tryGet(player, Dead)?.respawnIn.toFixed(0));
  if (respawnIn !== undefined) {
    return (
      <div class="death" role="alert">
        <h1>You died</h1>
        <p>You keep your tools. The rest lies where you fell.</p>
        <p>Back in {respawnIn}…</p>
      </div>
    );
  }
  return (
    <>
      <div class="sight" />
      {hasMouse && !isLocked && <div class="prompt basalt-panel">Click to play</div>}
      <Hotbar player={player} send={send} />
      <Guide player={player} />
      <TouchStick />
      <div class="basalt-touch-buttons">
        {["Jump", "Hit", "Use"].map((name) => <TouchButton key={name} name={name} />)}
      </div>
      <Bag player={player} send={send} />
    </>
  );
}

function Clock(): ComponentChildren {
  const { isNight, night, survived, zombies, seconds } = useWorld((world) => {
    const { isNight, night, survived, zombies, secondsLeft } = world.resource(Calendar);
    return { isNight, night, survived, zombies, seconds: Math.ceil(secondsLeft) };
  });
  const timeLeft = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return (
    <Stats>
      <Stat
        label={isNight ? `Night ${night}` : `Day ${night + 1}`}
        value={timeLeft}
        color={isNight ? "#a9bcff" : "#ffd45e"}
        isQuiet
      />
      <Stat label="Survived" value={survived} />
      {zombies > 0 && <Stat label="Horde" value={zombies} color="#9be37a" isQuiet />}
    </Stats>
  );
}

function Notices({ seat }: { readonly seat: Seat }): ComponentChildren {
  const [notice, show] = useNotice();
  useWorldEvent(Refused, (refused) => refused.seat === seat.seat && show(refused.reason));
  useWorldEvent(NightFell, ({ night }) => show(`Night ${night} has fallen.`));
  useWorldEvent(NightEnded, ({ night, isSurvived }) => {
    show(isSurvived ? `You survived night ${night}!` : `Night ${night} is lost.`);
  });
  return <div class="notices">{notice}</div>;
}

function Names({ player }: Pick<PlayerProps, "player">): ComponentChildren {
  const players = useWorld((world) => world.query(Player).entities());
  const nameOf = ({ name }: Player): string => name;
  return players.filter((other) => other !== player).map((other) => (
    <EntityLabel key={other} entity={other} offset={[0, BODY.height + 0.25, 0]}>
      <EntityBuilder entity={other} component={Player} select={nameOf}>
        {(name) => <bdi class="name">{name}</bdi>}
      </EntityBuilder>
    </EntityLabel>
  ));
}
