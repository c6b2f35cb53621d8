import type { World } from "@basalt/core";
import { useGame, useHotkey, useWorld } from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { Selection } from "../presentation/presentation.ts";
import { BuildTower, type Command, UpgradeTower } from "../shared/commands.ts";
import { Spot, spotAt } from "../shared/components.ts";
import { type Attack, findKind, levelOf, type Tier } from "../shared/level.ts";
import { Standing } from "../shared/standing.ts";

function selectedSpot(world: World): Spot | undefined {
  const entity = spotAt(world, world.resource(Selection).spot);
  return entity === undefined ? undefined : world.get(entity, Spot);
}

/** What can be bought for the selected spot. */
export function Shop(): ComponentChildren {
  const spot = useWorld(selectedSpot), { towers } = useWorld(levelOf);
  const { world } = useGame();
  if (spot === undefined) {
    return <div class="shop basalt-panel">Choose a stone pad to build on</div>;
  }
  if (spot.tower === undefined) {
    return (
      <div class="shop">
        {towers.map(({ name, tiers }, index) => (
          <Offer
            key={name}
            label={name}
            hotkey={`Digit${index + 1}`}
            tier={tiers[0]}
            command={new BuildTower(spot.index, name)}
            onHover={() => world.resource(Selection).tower = name}
          />
        ))}
      </div>
    );
  }
  const next = findKind(towers, spot.tower)?.tiers[spot.tier + 1];
  if (next === undefined) return <div class="shop basalt-panel">Fully upgraded</div>;
  return (
    <div class="shop">
      <Offer
        label={`Upgrade ${spot.tower}`}
        hotkey="KeyU"
        tier={next}
        command={new UpgradeTower(spot.index)}
      />
    </div>
  );
}

interface OfferProps {
  readonly label: string;
  readonly hotkey: string;
  readonly tier: Tier;
  readonly command: Command;
  readonly onHover?: () => void;
}

function Offer({ label, hotkey, tier, command, onHover }: OfferProps): ComponentChildren {
  const game = useGame(), buy = (): void => game.send(command);
  const isAffordable = useWorld((world) => world.resource(Standing).gold >= tier.cost);
  useHotkey(hotkey, () => game.world.clock.paused || buy());
  return (
    <button type="button" disabled={!isAffordable} onClick={buy} onPointerEnter={onHover}>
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
