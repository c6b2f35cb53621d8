/** Tells a new player what to do next. It follows from what they carry, so there is nothing to save. */
import type { Entity, World } from "@basalt/core";
import { useInputDevice, useWorld } from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Inventory, ITEMS } from "../items.ts";
import { Calendar } from "../nights.ts";
import { Player } from "../players.ts";
import { Health } from "../shared.ts";
import { KEYS, type Keys } from "./controls.ts";
import { inventoryOf, type PlayerProps } from "./seat.ts";

/** A name in braces stands for that control on the player's device. */
const STEPS = {
  walk: "Walk with {walk}, and look around with {look}. Find a tree before night falls.",
  log: "Aim at the trunk of a tree, and hold {hit} to cut a log.",
  planks: "Press {bag}, and craft planks from your log.",
  pickaxe: "Press {bag}, and craft a wooden pickaxe.",
  stone: "Choose the pickaxe with {choose}. Dig steps down with {hit} until you have 3 stone.",
  wood: "You need 2 planks for a better pickaxe. Cut a log, and craft them with {bag}.",
  upgrade: "Press {bag}, and craft a stone pickaxe.",
  shelter: "Choose a block, and build a shelter with {use}. Zombies cannot break stone or bricks.",
  fight: "Zombies! Choose your sword with {choose}, and strike with {hit}. Stay alive until dawn.",
  eat: "You are hurt. Choose an apple with {choose}, and eat it with {use}.",
};

type Step = keyof typeof STEPS;

function toolStep(inventory: Inventory): Step {
  const tier = Math.max(0, ...inventory.items.map((item) => ITEMS[item].tier ?? 0));
  if (tier > 1) return "shelter";
  if (tier === 1 && inventory.count("stone") < 3) return "stone";
  if (tier === 1) return inventory.count("planks") < 2 ? "wood" : "upgrade";
  if (inventory.count("planks") >= 4) return "pickaxe";
  return inventory.count("log") > 0 ? "planks" : "log";
}

function nextStep(world: World, player: Entity): Step | undefined {
  if (!world.isAlive(player)) return undefined;
  const { isNight, survived } = world.resource(Calendar);
  const inventory = inventoryOf(world, player);
  const { current, max } = world.get(player, Health);
  if (current <= max / 3 && inventory.count("apple") > 0) return "eat";
  if (isNight) return world.get(player, Player).kills < 3 ? "fight" : undefined;
  const step = toolStep(inventory);
  return step === "shelter" && survived > 0 ? undefined : step;
}

export function Guide({ player }: Pick<PlayerProps, "player">): ComponentChildren {
  const keys = KEYS[useInputDevice()];
  const step = useWorld((world) => nextStep(world, player));
  const [hasWalked, setHasWalked] = useState(false);
  if (useWorld((world) => world.tryGet(player, Player)?.isWalking)) setHasWalked(true);
  if (step === undefined) return null;
  const parts = STEPS[step === "log" && !hasWalked ? "walk" : step].split(/[{}]/);
  return (
    <p class="guide basalt-panel" role="note">
      {parts.map((part, at) => at % 2 ? <kbd key={at}>{keys[part as keyof Keys]}</kbd> : part)}
    </p>
  );
}
