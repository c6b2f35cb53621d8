/** A miner's game for `explore`, whose input names the bugs to switch on. */
import {
  actions,
  columns,
  type Entity,
  type Feature,
  type GameRandom,
  Name,
  Schedules,
  type World,
} from "@basalt/core";
import type { ExploreModule } from "@basalt/core/batch";

export type Bug = "stale entity" | "duplicated gem" | "zero length" | "closure" | "two seats";

const Action = actions("Action", ["moveX", "look", "dig", "dash", "pet", "open"]);
const Miner = columns("Miner", { x: "f64", aim: "f64", gems: "i32", seat: "u8" });
const Pet = columns("Pet", { x: "f64" });

class Mine {
  dug = 0;
  banked = 0;
  pet: Entity | undefined = undefined;
  dashReadyAt = 0;
  keys = 1;
}

class Bank {
  constructor(readonly seat: number, readonly gems: number) {}
}

const WALL = 8;

function installMine(bugs: readonly Bug[]): Feature {
  return (game) => {
    const hidden = { dashReadyAt: 0 };

    function move(world: World): void {
      const cooldown = bugs.includes("closure") ? hidden : world.resource(Mine);
      world.query(Miner).each((_entity, miner) => {
        const axes = world.axes(Action, miner.seat);
        const buttons = world.buttons(Action, miner.seat);
        miner.x = Math.max(-WALL, Math.min(WALL, miner.x + 0.05 * axes.value("moveX")));
        miner.aim += axes.delta("look");
        if (miner.x < -3 && buttons.justPressed("dash") && world.tick >= cooldown.dashReadyAt) {
          cooldown.dashReadyAt = world.tick + 200;
          miner.x += 1;
        }
        if (miner.x > 2 && buttons.justPressed("dig")) {
          miner.gems++;
          world.resource(Mine).dug++;
        }
        // Digging at the wall turns the miner to face it.
        const gap = WALL - miner.x;
        if (gap < 1 && buttons.pressed("dig") && (gap > 0 || bugs.includes("zero length"))) {
          miner.aim = gap / Math.abs(gap);
        }
      });
    }

    function callPet(world: World): void {
      const mine = world.resource(Mine);
      if (!world.buttons(Action).justPressed("pet") || mine.dug < 3) return;
      if (mine.pet !== undefined) world.get(mine.pet, Pet).x = 0;
      else mine.pet = world.spawn([Pet, new Name(`pet ${world.tick}`)]);
    }

    function walkPet(world: World): void {
      world.query(Pet).each((entity, pet) => {
        if ((pet.x += 0.1) < WALL) return;
        world.despawn(entity);
        if (!bugs.includes("stale entity")) world.resource(Mine).pet = undefined;
      });
    }

    function bank(world: World): void {
      const requests = world.events(Bank);
      world.query(Miner).each((_entity, miner) => {
        const gemsBefore = miner.gems;
        for (const { seat, gems } of requests) {
          const available = bugs.includes("duplicated gem") ? gemsBefore : miner.gems;
          if (seat !== miner.seat || gems > available) continue;
          miner.gems = Math.max(0, miner.gems - gems);
          world.resource(Mine).banked += gems;
        }
      });
    }

    function openChest(world: World): void {
      const mine = world.resource(Mine);
      if (mine.keys < 1) return;
      let openers = 0;
      world.query(Miner).each((_entity, { x, seat }) => {
        if (x < -1 && world.buttons(Action, seat).pressed("open")) openers++;
      });
      mine.keys -= bugs.includes("two seats") ? openers : Math.min(1, openers);
    }

    game.register({ Mine, Bank }).world.insert(new Mine());
    game.addSystem(Schedules.startup, function setUp(world) {
      world.spawnMany(2, (seat) => [Miner({ seat })]);
    });
    game.addSystem(Schedules.fixedUpdate, function forgeKey(world) {
      if (world.tick % 10 === 0) world.resource(Mine).keys = 1;
    });
    for (const system of [move, callPet, walkPet, bank, openChest]) {
      game.addSystem(Schedules.fixedUpdate, system);
    }
  };
}

export const features: ExploreModule<Bug[]>["features"] = ({ input }) => [installMine(input)];

export const controls: ExploreModule["controls"] = [{
  actions: Action,
  seats: [0, 1],
  buttons: ["dig", "dash", "pet", "open"],
  axes: { moveX: [-1, 1] },
  deltas: { look: 0.1 },
}];

export const events = {
  bank: (_world: World, random: GameRandom) => new Bank(random.int(0, 2), random.int(1, 4)),
};

export const invariants: ExploreModule["invariants"] = {
  "no gem is duplicated"(world) {
    const { dug, banked } = world.resource(Mine);
    let total = banked;
    world.query(Miner).each((_entity, { gems }) => total += gems);
    return total === dug || `${dug} were dug, and there are ${total}`;
  },
  "a key is used once": (world) => world.resource(Mine).keys >= 0,
};
