/** Change detection. What each kind of reader is told becomes state. */
import {
  columns,
  type ComponentType,
  every,
  onEnter,
  Schedules,
  states,
  type World,
} from "@basalt/core";
import { RigidBody } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { pick } from "../choices.ts";
import type { Exercise } from "../exercise.ts";
import { count, remember } from "../tally.ts";

const Charge = columns("Charge", { level: "u8" });
const Stocktaking = states("Stocktaking", ["off", "on"]);
const LININGS = [{ name: "felt" }, { name: "silk" }];

class Satchel {
  lining = LININGS[0];
  readonly items: number[] = [];
}

const TRACKED: readonly ComponentType[] = [Transform, RigidBody, Charge, Satchel];

function reader(who: string): (world: World) => void {
  return (world) => {
    for (const type of TRACKED) {
      const added = world.query().added(type).entities();
      const changed = world.query().changed(type).entities();
      const removed = world.removed(type);
      remember(world, ...added, -1, ...changed, -1, ...removed);
      if (changed.length > added.length) count(world, `${who} sees a change`);
      if (removed.length > 0) count(world, `${who} sees a removal`);
    }
  };
}

/** For presentation, which drops the answers. */
export function askForChanges(world: World): void {
  for (const type of TRACKED) {
    world.query().changed(type).added(type).count();
    world.removed(type);
  }
}

function chargeHasChanged(world: World): boolean {
  return world.query().changed(Charge).count() > 0;
}

export const changes: Exercise = {
  install(game) {
    game.register({ Satchel }).track(...TRACKED).addState(Stocktaking.on);
    game.addSystem(Schedules.startup, (world) => {
      world.spawnMany(3, () => [Charge, new Satchel()]);
    }, { name: "spawnSatchels" });
    game.addSystem(Schedules.postPhysics, reader("a system"), { name: "readChanges" })
      .addSystem(Schedules.fixedUpdate, reader("a gated system"), {
        name: "readChangesLate",
        runIf: every(0.15),
      })
      .addSystem(Schedules.fixedUpdate, (world) => count(world, "a change starts a system"), {
        name: "noticeCharge",
        runIf: [chargeHasChanged, (world) => world.tick % 5 === 0],
      })
      .addSystem(onEnter(Stocktaking.off), reader("onEnter"), { name: "finishStocktaking" })
      .addSystem(onEnter(Stocktaking.on), reader("onEnter"), { name: "startStocktaking" })
      .addSystem(Schedules.fixedUpdate, (world) => world.setState(Stocktaking.on), {
        name: "resumeStocktaking",
        runIf: every(0.4),
      });
  },
  acts: {
    "write tracked components"(world, random) {
      world.query(Charge, Satchel).each((entity, charge, satchel) => {
        charge.level = random.pick([0, 1]);
        satchel.lining = random.pick(LININGS);
        if (random.chance(0.7)) return;
        satchel.items.push(charge.level);
        world.markChanged(entity, Satchel);
      });
      world.setState(Stocktaking.off);
    },
    "remove and add tracked components"(world, random) {
      const entity = pick(world, random, world.query(Satchel));
      if (entity === undefined) return false;
      world.remove(entity, Charge);
      if (random.chance(0.5)) world.add(entity, Charge);
      else world.despawn(entity);
      world.spawn([Charge, new Satchel()]);
    },
  },
  outcomes: [
    "a system sees a change",
    "a system sees a removal",
    "a gated system sees a change",
    "a gated system sees a removal",
    "onEnter sees a change",
    "a change starts a system",
  ],
};
