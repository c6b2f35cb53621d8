import type { World } from "@basalt/core";
import { Dialog, useGame, useHotkey, useWorld } from "@basalt/ui";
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
