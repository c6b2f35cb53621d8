import type { World } from "@basalt/core";
import { useFrame, useGame, useWorld } from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { Player } from "../players/data/components.ts";
import { PALETTE } from "../players/data/config.ts";
import { ownPlayer } from "../presentation/systems/view.ts";
import { Action } from "../shared/actions.ts";

function heldMaterial(world: World): string | undefined {
  const player = ownPlayer(world);
  return player === undefined ? undefined : world.get(player, Player).material;
}

/** The blocks to build with. A tap or a click chooses one. */
export function Palette(): ComponentChildren {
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
