import type { StepContext, World } from "@basalt/core";
import { worldPoseOf } from "@basalt/scene";
import { LeaveShop, WaveStarted } from "../../shared/events.ts";
import { Fighter, fighterBundle, Foe, Hero, yawOf } from "../../shared/fighter.ts";
import type { Kind } from "../../shared/kinds.ts";
import { Gate, Phase, Progress } from "../../shared/progress.ts";
import { HEALING, type Step, Waves } from "../data/plan.ts";

export function runWaves(world: World): void {
  // Read in every step, so that one which was sent too early does not close the next shop.
  const leavesShop = world.events(LeaveShop).length > 0;
  world.resource(Waves).routine.tick(
    world.dt,
    (step, context) => isDone(world, step, context, leavesShop) ? "success" : "running",
  );
}

function isDone(
  world: World,
  step: Step,
  { elapsed, justStarted }: StepContext,
  leavesShop: boolean,
): boolean {
  if (step.do === "wait") return elapsed >= step.seconds;
  if (step.do === "waitUntilClear") return world.query(Foe).count() === 0;
  if (step.do === "shop") {
    if (justStarted) openShop(world);
    return !justStarted && leavesShop;
  }
  if (step.do === "send") send(world, step.kind);
  else if (step.do === "win") world.setState(Phase.won);
  else {
    world.setState(Phase.fighting);
    world.emit(new WaveStarted(++world.resource(Progress).wave));
  }
  return true;
}

function openShop(world: World): void {
  world.setState(Phase.shopping);
  world.query(Fighter).having(Hero).each((_entity, hero) => {
    hero.health = Math.min(hero.maxHealth, hero.health + Math.round(HEALING * hero.maxHealth));
  });
}

function send(world: World, kind: Kind): void {
  const gates = world.query(Gate).entities();
  const gate = gates[world.resource(Waves).sent++ % gates.length];
  const { x, z } = worldPoseOf(world, gate);
  const foe = new Foe(world.random.pick([-1, 1]), world.random.range(0, 1));
  world.spawn([fighterBundle(kind, { x, z }, yawOf({ x: -x, z: -z })), foe]);
}
