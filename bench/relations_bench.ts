// Each run adds 10,000 pairs, reads every source's targets and every target's sources, and removes
// the pairs one by one. The checksum counts the right answers. There are only 100 targets, because
// bitECS keeps a component and a query for each target, and is slower with more.
import { relation, Schedules, type World } from "@basalt/core";
import * as bitecs from "bitecs";
import * as koota from "koota";
import { type BenchCase, compare, warmGame } from "./harness.ts";

const PAIRS = 10_000;
const TARGETS = 100;

/** The index of each pair's source and target, with `perSource` pairs for each source. */
function pairsWith(perSource: number): { sourceOf: number[]; targetOf: number[] } {
  const pairs = Array.from({ length: PAIRS }, (_, pair) => pair);
  return {
    sourceOf: pairs.map((pair) => Math.floor(pair / perSource)),
    targetOf: pairs.map((pair) => pair * 37 % TARGETS),
  };
}

function basalt(perSource: number): BenchCase {
  const { sourceOf, targetOf } = pairsWith(perSource);
  const Targets = relation("Targets", { exclusive: perSource === 1 });
  let found = 0;
  function add(world: World): void {
    for (let pair = 0; pair < PAIRS; pair++) {
      world.add(sources[sourceOf[pair]], Targets(targets[targetOf[pair]]));
    }
  }
  function lookUp(world: World): void {
    for (let index = 0; index < sources.length; index++) {
      if (perSource > 1) found += world.targetsOf(sources[index], Targets).length;
      else if (world.targetOf(sources[index], Targets) === targets[targetOf[index]]) found++;
    }
    for (const target of targets) found += world.sourcesOf(target, Targets).length;
  }
  function remove(world: World): void {
    for (let pair = 0; pair < PAIRS; pair++) {
      world.remove(sources[sourceOf[pair]], Targets(targets[targetOf[pair]]));
    }
  }
  const game = warmGame([(game) => {
    game.register({ Targets });
    for (const system of [add, lookUp, remove]) game.addSystem(Schedules.fixedUpdate, system);
  }]);
  const sources = game.world.spawnMany(PAIRS / perSource, () => []);
  const targets = game.world.spawnMany(TARGETS, () => []);
  return { run: () => game.step(), checksum: () => found + game.world.query(Targets).count() };
}

function bit(perSource: number): BenchCase {
  const { sourceOf, targetOf } = pairsWith(perSource);
  const Targets = bitecs.createRelation({ exclusive: perSource === 1 });
  const world = bitecs.createWorld();
  const sources = Array.from({ length: PAIRS / perSource }, () => bitecs.addEntity(world));
  const targets = Array.from({ length: TARGETS }, () => bitecs.addEntity(world));
  let found = 0;
  return {
    run() {
      for (let pair = 0; pair < PAIRS; pair++) {
        bitecs.addComponent(world, sources[sourceOf[pair]], Targets(targets[targetOf[pair]]));
      }
      for (let index = 0; index < sources.length; index++) {
        const own = bitecs.getRelationTargets(world, sources[index], Targets);
        if (perSource > 1) found += own.length;
        else if (own[0] === targets[targetOf[index]]) found++;
      }
      for (const target of targets) found += bitecs.query(world, [Targets(target)]).length;
      for (let pair = 0; pair < PAIRS; pair++) {
        bitecs.removeComponent(world, sources[sourceOf[pair]], Targets(targets[targetOf[pair]]));
      }
    },
    checksum: () => found + bitecs.query(world, [Targets(targets[0])]).length,
    isSlow: true,
  };
}

function koo(perSource: number): BenchCase {
  const { sourceOf, targetOf } = pairsWith(perSource);
  const Targets = koota.relation({ exclusive: perSource === 1 });
  const world = koota.createWorld();
  const sources = Array.from({ length: PAIRS / perSource }, () => world.spawn());
  const targets = Array.from({ length: TARGETS }, () => world.spawn());
  let found = 0;
  return {
    run() {
      for (let pair = 0; pair < PAIRS; pair++) {
        sources[sourceOf[pair]].add(Targets(targets[targetOf[pair]]));
      }
      for (let index = 0; index < sources.length; index++) {
        if (perSource > 1) found += sources[index].targetsFor(Targets).length;
        else if (sources[index].targetFor(Targets) === targets[targetOf[index]]) found++;
      }
      for (const target of targets) found += world.query(Targets(target)).length;
      for (let pair = 0; pair < PAIRS; pair++) {
        sources[sourceOf[pair]].remove(Targets(targets[targetOf[pair]]));
      }
    },
    checksum: () => found + world.query(Targets("*")).length,
  };
}

for (const [group, perSource] of [["10k pairs, exclusive", 1], ["10k pairs, 4 each", 4]] as const) {
  compare(group, (runs) => runs * 2 * PAIRS, {
    basalt: basalt(perSource),
    bitecs: bit(perSource),
    koota: koo(perSource),
  });
}
