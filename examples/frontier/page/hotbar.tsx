/** The player's health, and the row of items to hold. */
import { HealthBar, useEntity, useHotkey, usePulse } from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { ITEMS } from "../items.ts";
import { Player } from "../players.ts";
import { Health } from "../shared.ts";
import { Slot } from "./items.tsx";
import { type PlayerProps, useInventory } from "./seat.ts";

const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const TOUCH_SLOTS = 6;

/** With more items than slots, it shows the row that has the held item. */
export function Hotbar({ player, send }: PlayerProps): ComponentChildren {
  const inventory = useInventory(player);
  const held = useEntity({ entity: player, component: Player, select: ({ held }) => held });
  const slots = document.defaultView!.matchMedia("(pointer: coarse)").matches
    ? TOUCH_SLOTS
    : DIGITS.length;
  const heldAt = held ? Math.max(0, inventory.items.indexOf(held)) : 0;
  const row = inventory.items.slice(heldAt - heldAt % slots).slice(0, slots);
  const hold = (index: number) => row[index] && send({ kind: "hold", item: row[index] });
  for (const digit of DIGITS) useHotkey(`Digit${digit}`, () => hold(digit - 1));

  const health = useEntity({
    entity: player,
    component: Health,
    select: ({ current, max }) => ({ value: current, max }),
  });
  const hurt = usePulse(health?.value ?? 0, { trigger: (before, now) => now < before });
  return (
    <>
      <div class="hurt" style={{ opacity: hurt }} />
      <div class="hotbar">
        {health && <HealthBar {...health} />}
        <span class="held">{held && ITEMS[held].label}</span>
        <div class="slots">
          {DIGITS.slice(0, slots).map((_, index) => {
            const item = row[index];
            if (!item) return <div key={index} class="slot" />;
            const count = inventory.count(item);
            return (
              <Slot
                key={index}
                item={item}
                count={count}
                isHeld={item === held}
                onClick={() => hold(index)}
              />
            );
          })}
        </div>
      </div>
    </>
  );
}
