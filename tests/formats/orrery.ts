/**
 * The game that made the files in this folder. It uses every kind of state, with `StrictMath`, tweens
 * and hierarchies. Never change it: the files stand for those that users have kept.
 *
 * @module
 */
import {
  actions,
  columns,
  despawnAfter,
  despawnOnExit,
  type Entity,
  every,
  type Game,
  type GameBuilder,
  GameTimer,
  GameTween,
  Machine,
  Name,
  onEnter,
  prefab,
  repeat,
  Routine,
  schedule,
  Schedules,
  smoothTo,
  states,
  StrictMath,
  tag,
  type World,
} from "@basalt/core";
import {
  installMovement,
  installTransforms,
  markMoved,
  Static,
  Transform,
  Velocity,
  WorldTransform,
} from "@basalt/scene";

const Action = actions("Action", ["launch", "tilt", "spin"]);
const Sky = states("Sky", ["day", "night"]);
const Audit = schedule("Audit");
const Glowing = tag("Glowing");
const Orbit = columns("Orbit", {
  angle: "f64",
  radius: "f32",
  laps: "i32",
  mass: "u32",
  rings: "u16",
  hue: "u8",
  retrograde: "bool",
  around: "entity",
});
const Planet = prefab("Planet", Transform, WorldTransform, Orbit);

class Pulse {
  size = new GameTween([1, 1, 1], [2, 1.5, 0.5], 0.7, { easing: "easeInOutElastic" });
  colour = GameTween.color(0x102030, 0xffeedd, 3);
  mood = new Machine<"calm" | "wild">("calm");
  swap = new GameTimer(0.45, { repeating: true });
  constructor(public log: Logbook) {}
}

class Logbook {
  notes = ["\ufeffmark", "half \ud83d", "😀"];
  sightings = new Map<Entity, { count: number }>();
  seen = new Set<string>();
  samples = new Float32Array(8);
  odd = {
    big: -(2n ** 70n),
    none: null,
    missing: undefined,
    nan: NaN,
    zero: -0,
    when: new Date(86_400_000),
    sky: Sky.day,
  };
  drift = 0;
  audits = 0;
  chores = new Routine(repeat(Infinity, { wait: 0.3 }, { wait: 0.55 }));
}

class Vault {
  #sum: number;
  constructor(sum: number) {
    this.#sum = sum;
  }
  add(amount: number): number {
    return this.#sum += amount;
  }
}

class Lapped {
  constructor(readonly planet: Entity) {}
}

class Nudge {
  constructor(readonly by: number[]) {}
}

function build(world: World): void {
  const log = world.resource(Logbook);
  const { random } = world;
  const sun = world.spawn([new Name("sun"), Transform.from({ pitch: 0.3 })]);
  world.spawn([Transform({ x: 1 }), WorldTransform, Static], { parent: sun });
  for (let index = 0; index < 4; index++) {
    let around = sun;
    for (let level = 0; level < 3; level++) {
      const orbit = {
        angle: random.range(0, 6),
        radius: random.range(1, 9),
        mass: 4e9,
        rings: 60_000,
        hue: 200,
      };
      around = world.spawn(
        [Planet({ ...orbit, retrograde: level === 1, around }), new Pulse(log)],
        { parent: around },
      );
    }
    world.spawn([Transform({ y: 1 }), WorldTransform, Static], { parent: around });
  }
}

function orbit(world: World): void {
  const { sin, cos, tan, asin, acos, atan2, exp, log, pow } = StrictMath;
  world.query(Transform, Orbit, Pulse).each((planet, at, orbit, pulse) => {
    orbit.angle += (orbit.retrograde ? -9 : 9) * world.dt / pow(orbit.radius, 0.75);
    if (Math.abs(orbit.angle) > 2 * Math.PI * (orbit.laps + 1)) {
      orbit.laps++;
      world.emit(new Lapped(planet));
    }
    at.x = orbit.radius * cos(orbit.angle);
    at.z = orbit.radius * sin(orbit.angle);
    at.y = log(1 + exp(tan(asin(sin(orbit.angle) / 2))));
    at.setEuler({ yaw: atan2(at.z, at.x), roll: acos(cos(orbit.angle) / 3) });
    if (pulse.size.tick(world.dt)) pulse.size.reverse();
    [at.scaleX, at.scaleY, at.scaleZ] = pulse.size.value;
    pulse.colour.tick(world.dt);
    pulse.mood.tick(world.dt);
    if (pulse.swap.tick(world.dt)) pulse.mood.go(pulse.mood.current === "calm" ? "wild" : "calm");
    pulse.log.drift = smoothTo(
      pulse.log.drift,
      world.get(planet, WorldTransform).worldX,
      world.dt,
      0.8,
    );
  });
}

function countLaps(world: World): void {
  const { sightings, seen, samples, drift } = world.resource(Logbook);
  for (const { planet } of world.events(Lapped)) {
    sightings.set(planet, { count: (sightings.get(planet)?.count ?? 0) + 1 });
    seen.add(world.get(planet, Pulse).mood.current);
    world.add(planet, Glowing, { removeAfter: 2 });
  }
  samples[world.random.int(0, 7)] = drift;
}

function obey(world: World): void {
  const sun = world.query(Name).single();
  const axes = world.axes(Action, 1);
  const at = world.get(sun, Transform);
  at.yaw += axes.delta("spin") + axes.value("tilt") * world.dt;
  if (world.buffer(Action).consume("launch")) {
    world.spawn([Transform(), Velocity({ vx: world.random.next() }), despawnAfter(1.5)], {
      ownedBy: sun,
    });
    world.clock.freezeFor(0.05);
  }
  for (const { by } of world.events(Nudge)) {
    const wall = world.query(Static).first()!;
    world.get(wall, Transform).x += world.resource(Vault).add(by[0]);
    markMoved(world, wall);
  }
  world.resource(Logbook).chores.tick(
    world.dt,
    ({ wait }, { elapsed }) => elapsed >= wait ? "success" : "running",
  );
}

function installOrrery(game: GameBuilder): void {
  const codec = {
    encode: (vault: Vault) => [vault.add(0)],
    decode: ([sum]: number[]) => new Vault(sum),
  };
  game.register({ Pulse, Logbook, Lapped, Nudge, Vault: { type: Vault, codec } }).addState(Sky.day);
  game.world.insert(new Logbook());
  game.world.insert(new Vault(0.5));
  game.addSystem(Schedules.startup, build)
    .addSystem(Schedules.fixedUpdate, orbit)
    .addSystem(Schedules.fixedUpdate, obey)
    .addSystem(Schedules.postPhysics, countLaps, { runIf: every(0.7) })
    .addSystem(onEnter(Sky.night), (world) => world.spawn([Glowing, despawnOnExit(Sky.night)]))
    .addSystem(Audit, (world) => world.resource(Logbook).audits++);
}

export const ORRERY = {
  features: [installTransforms(), installMovement(), installOrrery],
  seed: "orrery",
};

/** Input for any tick or frame. */
export function steer(game: Game, count: number): void {
  const { world } = game;
  world.buttons(Action).setPressed("launch", count % 37 < 4);
  world.axes(Action, 1).setValue("tilt", Math.floor(count / 50) % 3 - 1);
  if (count % 7 === 0) world.axes(Action, 1).addDelta("spin", 0.01);
  if (count % 41 === 0) game.send(new Nudge([count / 100]));
}

/** Plays uneven frames, and does everything else that a host can. */
export function host(game: Game, frames: number): void {
  for (let frame = 0; frame < frames; frame++) {
    steer(game, frame);
    if (frame % 97 === 20) {
      game.world.setState(game.world.state(Sky) === Sky.day ? Sky.night : Sky.day);
    }
    if (frame % 83 === 30) game.runSchedule(Audit);
    if (frame % 101 === 40) game.world.clock.timeScale = frame % 2 ? 0.5 : 1.25;
    game.world.clock.paused = frame % 120 > 114;
    game.frame([1 / 144, 1 / 60, 1 / 60, 0.05][frame % 4]);
  }
}
