import {
  type GameBuilder,
  inState,
  type Plan,
  Routine,
  Schedules,
  sequence,
  type StepContext,
  type World,
} from "@basalt/core";
import { worldPoseOf } from "@basalt/scene";
import { Fell, LeaveShop, WaveStarted } from "./events.ts";
import { Fighter, fighterBundle, Foe, Hero, type Kind, yawOf } from "./fighter.ts";
import { Gate, Phase, Progress, Sets } from "./shared.ts";

type Step =
  | { readonly do: "wait"; readonly seconds: number }
  | { readonly do: "send"; readonly kind: Kind }
  | { readonly do: "announce" | "waitUntilClear" | "shop" | "win" };

const raiders = (count: number): Kind[] => new Array(count).fill("raider");

export const WAVES: readonly (readonly Kind[])[] = [
  raiders(3),
  raiders(5),
  ["giant", ...raiders(2)],
  [...raiders(3), "giant", ...raiders(3)],
  ["giant", ...raiders(4), "giant"],
];

const BOUNTIES: Readonly<Record<Kind, number>> = { hero: 0, raider: 12, giant: 50 };
/** The share of its health that the hero gets back in each break. */
const HEALING = 0.3;

function planWave(kinds: readonly Kind[], index: number): Plan<Step> {
  return sequence<Step>(
    { do: "announce" },
    ...kinds.flatMap((kind): Step[] => [{ do: "send", kind }, { do: "wait", seconds: 0.8 }]),
    { do: "waitUntilClear" },
    { do: "wait", seconds: 1.5 },
    { do: index + 1 < WAVES.length ? "shop" : "win" },
  );
}

class Waves {
  readonly routine: Routine<Step> = new Routine(
    sequence<Step>({ do: "wait", seconds: 1 }, ...WAVES.map(planWave)),
  );
  /** How many foes have entered. They use the gates in turn. */
  sent = 0;
}

/** The waves, the breaks between them, and who has won. */
export function installWaves(game: GameBuilder): void {
  game.register({ Waves }).world.insert(new Waves());
  game.addSystem(Schedules.postPhysics, runWaves, {
    inSet: Sets.scoring,
    runIf: inState(Phase.fighting, Phase.shopping),
  })
    .addSystem(Schedules.postPhysics, countFallen, { inSet: Sets.scoring, after: runWaves });
}

function runWaves(world: World): void {
  // Read the event in every step, so that one sent too early does not close the next shop.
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

function countFallen(world: World): void {
  const progress = world.resource(Progress);
  for (const { kind } of world.events(Fell)) {
    progress.gold += BOUNTIES[kind];
    if (kind === "hero") world.setState(Phase.lost);
    else progress.kills++;
  }
}
