/** Timers, tweens, machines, routines, states, events and the clock. */
import {
  despawnOnExit,
  every,
  GameTimer,
  GameTween,
  Machine,
  onEnter,
  repeat,
  Routine,
  Schedules,
  states,
  type World,
} from "@basalt/core";
import { Collider, RigidBody } from "@basalt/physics";
import { at, place } from "../choices.ts";
import type { Exercise } from "../exercise.ts";
import { count, remember } from "../tally.ts";

const Weather = states("Weather", ["clear", "hail"]);

class Clockwork {
  readonly timer = new GameTimer(0.3, { repeating: true });
  readonly tween = new GameTween(0, 1, 0.4, { easing: "easeInOutSine" });
  readonly machine = new Machine<"rest" | "work">("rest");
  readonly routine = new Routine(repeat(Infinity, { wait: 0.15 }, { wait: 0.4 }));
}

class Chime {
  constructor(readonly pitch: number) {}
}

function turnClockwork(world: World): void {
  const { timer, tween, machine, routine } = world.resource(Clockwork);
  if (timer.tick(world.dt)) {
    count(world, "a timer finishes");
    machine.go(machine.current === "rest" ? "work" : "rest");
  }
  if (tween.tick(world.dt)) {
    count(world, "a tween finishes");
    tween.reverse();
  }
  machine.tick(world.dt);
  if (machine.justEntered("work")) count(world, "a machine changes state");
  routine.tick(world.dt, ({ wait }, { elapsed }) => {
    if (elapsed < wait) return "running";
    count(world, "a routine finishes a step");
    world.emit(new Chime(tween.value));
    return "success";
  });
}

/** It waits longer than events usually last, so they are held for it. */
function hearChimes(world: World): void {
  for (const { pitch } of world.events(Chime)) {
    count(world, "an event is read late");
    remember(world, pitch);
  }
}

function dropHailstone(world: World): void {
  count(world, "a state is entered");
  const position = at(place(world, world.random, 2));
  world.spawn([position, RigidBody.dynamic(), Collider.ball(0.2), despawnOnExit(Weather.hail)]);
}

export const timing: Exercise = {
  install(game) {
    game.register({ Clockwork, Chime }).addState(Weather.clear).world.insert(new Clockwork());
    game.addSystem(Schedules.fixedUpdate, turnClockwork)
      .addSystem(Schedules.fixedUpdate, hearChimes, { runIf: every(0.35) })
      .addSystem(onEnter(Weather.hail), dropHailstone);
  },
  acts: {
    "emit an event": (world, random) => world.emit(new Chime(random.next())),
    "set a state": (world, random) => world.setState(random.pick([Weather.clear, Weather.hail])),
    "retarget a tween"(world, random) {
      world.resource(Clockwork).tween.retarget(random.next(), random.range(0.1, 0.5));
    },
    "freeze the clock": (world, random) => world.clock.freezeFor(random.range(0, 0.04)),
  },
  outcomes: [
    "a timer finishes",
    "a tween finishes",
    "a machine changes state",
    "a routine finishes a step",
    "an event is read late",
    "a state is entered",
  ],
};
