/** The dialogs in which a player crafts, and moves items to and from a chest. */
import type { Entity } from "@basalt/core";
import { Dialog, useEntity, useGame, useHotkey, usePadButton, useWorld } from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Opened } from "../chests.ts";
import { canCraft, RECIPES } from "../crafting.ts";
import { entriesOf, type Item, ITEMS, MAX_COUNT } from "../items.ts";
import { Player } from "../players.ts";
import { Icon, Slot } from "./items.tsx";
import { type PlayerProps, useInventory } from "./seat.ts";

/** The Bag button, or the dialog that is open. */
export function Bag({ player, send }: PlayerProps): ComponentChildren {
  const { world } = useGame();
  const chest = useWorld((world) =>
    world.isAlive(player) ? world.targetOf(player, Opened) : undefined
  );
  const [isOpen, setOpen] = useState(false);

  function toggle(): void {
    if (world.clock.paused) return;
    if (chest === undefined) setOpen(!isOpen);
    else send({ kind: "close" });
  }

  useHotkey("KeyE", toggle);
  usePadButton("PadY", toggle);
  if (chest === undefined && !isOpen) {
    return <button type="button" class="bag-button" onClick={toggle}>Bag</button>;
  }
  return (
    <Dialog title={chest === undefined ? "Bag" : "Chest"} class="bag" onClose={toggle} relock>
      {chest === undefined
        ? <Crafting player={player} send={send} />
        : <Trading player={player} send={send} chest={chest} />}
      <button type="button" class="close" onClick={toggle}>Close</button>
    </Dialog>
  );
}

interface ContentsProps {
  readonly title: string;
  readonly holder: Entity;
  readonly held?: Item;
  readonly onChoose: (item: Item) => void;
}

function Contents({ title, holder, held, onChoose }: ContentsProps): ComponentChildren {
  const { counts, items } = useInventory(holder);
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <div class="contents">
        {entriesOf(counts).map(([item, count]) => (
          <Slot
            key={item}
            item={item}
            count={count}
            isHeld={item === held}
            onClick={() => onChoose(item)}
          />
        ))}
        {items.length === 0 && <p>Nothing</p>}
      </div>
    </section>
  );
}

function amountText([item, count]: [Item, number]): string {
  return item === "planks" && count === 1 ? "1 plank" : `${count} ${item}`;
}

function Crafting({ player, send }: PlayerProps): ComponentChildren {
  const inventory = useInventory(player);
  const held = useEntity({ entity: player, component: Player, select: ({ held }) => held });
  return (
    <>
      <Contents
        title="Choose what to hold"
        holder={player}
        held={held}
        onChoose={(item) => send({ kind: "hold", item })}
      />
      <section>
        <h3>Craft</h3>
        <div class="recipes">
          {RECIPES.map((recipe) => {
            const { item, count, needs } = recipe;
            const isPossible = canCraft(inventory, recipe);
            const cost = entriesOf(needs).map(amountText).join(", ");
            // It is not `disabled`, so that a gamepad can still scroll to it.
            return (
              <button
                type="button"
                key={item}
                aria-disabled={!isPossible}
                onClick={() => isPossible && send({ kind: "craft", item })}
              >
                <Icon item={item} />
                <span>
                  {ITEMS[item].label}
                  {count > 1 && ` ×${count}`} <small>{cost}</small>
                </span>
              </button>
            );
          })}
        </div>
      </section>
    </>
  );
}

function Trading(
  { player, send, chest }: PlayerProps & { readonly chest: Entity },
): ComponentChildren {
  const [movesAll, setMovesAll] = useState(true);
  const count = movesAll ? MAX_COUNT : 1;
  return (
    <>
      <Contents
        title="Put in from your bag"
        holder={player}
        onChoose={(item) => send({ kind: "store", item, count })}
      />
      <Contents
        title="Take from the chest"
        holder={chest}
        onChoose={(item) => send({ kind: "take", item, count })}
      />
      <button type="button" onClick={() => setMovesAll(!movesAll)}>
        Move: {movesAll ? "whole stacks" : "one at a time"}
      </button>
    </>
  );
}
