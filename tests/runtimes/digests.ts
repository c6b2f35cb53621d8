/**
 * Prints digests that must be the same on every JavaScript engine. Its argument is the project's
 * folder. It keeps to what Node 20 and Bun have too.
 *
 * @module
 */
import { Game, type GameOptions } from "@basalt/core";
import { loadRapier } from "@basalt/physics";
import * as deterministicBuild from "@dimforge/rapier3d-deterministic-compat";
import { readFileSync } from "node:fs";
import process from "node:process";
import { parseLevel } from "../../examples/tower_defense/parse_level.ts";
import playSeed from "../../examples/tower_defense/play_seed.ts";
import { host, ORRERY } from "../formats/orrery.ts";
import { PAVED_QUARRY } from "../formats/quarry.ts";
import { kernelReport } from "../kernels/report.ts";
import { wildernessDigests } from "../voxel/wilderness_digests.ts";
import { pile } from "../physics/pile.ts";

const read = (path: string) => readFileSync(`${process.argv[2]}/${path}`);

function orrery(play: (game: Game) => unknown): string {
  const game = Game.boot(ORRERY);
  play(game);
  return game.digest();
}

function after(steps: number, options: GameOptions): string {
  const game = Game.boot(options);
  game.step(steps);
  return game.digest();
}

console.log(JSON.stringify({
  towerDefense: playSeed(1, parseLevel(read("examples/tower_defense/levels/meadow.json"))).digest,
  kernels: kernelReport(),
  voxels: after(200, PAVED_QUARRY),
  wilderness: wildernessDigests(),
  physics: after(300, { features: pile(await loadRapier(deterministicBuild)) }),
  orrery: orrery((game) => host(game, 3000)),
  loaded: orrery((game) => {
    game.load(read("tests/formats/format_1.save.basalt"));
    host(game, 400);
  }),
  replayed: orrery((game) => game.replay(read("tests/formats/format_1.recording.basalt"))),
  resaved: orrery((game) => {
    host(game, 500);
    game.load(game.save());
    host(game, 500);
  }),
}));
