/**
 * Staged scenes of Frontier. To write the README's picture:
 * `deno run -A tests/pictures/frontier_scenes.ts`
 *
 * @module
 */
import { capture } from "@basalt/backend/testing";
import { type Entity, Game, GameRandom, type Vec3 } from "@basalt/core";
import { markTeleported, Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { CrowdAgent } from "@basalt/voxel/crowd";
import { encode } from "fast-png";
import { frontier, type FrontierOptions, loadPhysics } from "../../examples/frontier/game.ts";
import { Zombie } from "../../examples/frontier/horde.ts";
import { Gaze, Player, playerAt } from "../../examples/frontier/players.ts";
import { loadAssets, presentation } from "../../examples/frontier/presentation/presentation.ts";
import { Action, Health } from "../../examples/frontier/shared.ts";

export const rapier = await loadPhysics();
export const assets = await loadAssets();

/** Seed 1 with no horde of its own, seen from seat 0. With no `viewDistance` it is not drawn. */
export function bootFrontier(options: Partial<FrontierOptions>, viewDistance?: number): Game {
  const shown = viewDistance ? presentation(assets, { seat: 0, viewDistance }) : [];
  return Game.boot({
    seed: 1,
    features: [...frontier({ rapier, firstHorde: 0, ...options }), ...shown],
  });
}

export function stand({ world }: Game, seat: number, at: Vec3, yaw: number, pitch = 0): Entity {
  const player = playerAt(world, seat)!;
  world.get(player, Transform).setPosition(at);
  markTeleported(world, player);
  Object.assign(world.get(player, Gaze), { yaw, pitch });
  return player;
}

export function raiseZombie({ world }: Game, x: number, z: number, kind = 0): Entity {
  const y = world.resource(VoxelWorld).heightAt(Math.floor(x), Math.floor(z));
  return world.spawn([
    Zombie({ kind }),
    Transform({ x, y, z }),
    Health({ current: 9, max: 9 }),
    CrowdAgent({ speed: 2.2, reach: 1.3, target: world.query(Player).first() }),
  ]);
}

/** A cabin with a stone roof. The corner of its floor is at the given voxel. */
function buildCabin(blocks: VoxelWorld, [x, y, z]: Vec3): void {
  const fill = (min: Vec3, max: Vec3, material: string) =>
    blocks.fillBox(
      [x + min[0], y + min[1], z + min[2]],
      [x + max[0], y + max[1], z + max[2]],
      material,
    );
  fill([0, -3, 0], [7, 0, 5], "bricks");
  fill([0, 0, 0], [7, 3, 5], "planks");
  for (let step = 0; step < 4; step++) {
    fill([-1 + step, 3 + step, -1], [8 - step, 4 + step, 6], "bricks");
    if (step < 3) fill([step, 3 + step, 5], [7 - step, 4 + step, 6], "empty");
    if (step < 3) fill([step, 3 + step, 0], [7 - step, 4 + step, 5], "planks");
  }
  for (const [dx, dz] of [[0, 0], [6, 0], [0, 4], [6, 4]]) {
    fill([dx, 0, dz], [dx + 1, 3, dz + 1], "log");
  }
  fill([1, 0, 1], [6, 3, 4], "empty");
  fill([2, 0, 4], [3, 2, 5], "empty");
  fill([4, 1, 4], [6, 2, 5], "glass");
  fill([3, 3, 4], [4, 4, 5], "glass");
  fill([0, 0, 5], [1, 1, 6], "chest");
  for (const [dx, dy, dz] of [[1, 0, 2], [4, 0, 2], [0, 1, 5], [3, 0, 5], [7, 0, 5]]) {
    blocks.edit(x + dx, y + dy, z + dz, "torch");
  }
}

function fellTrees(
  blocks: VoxelWorld,
  minX: number,
  minZ: number,
  maxX: number,
  maxZ: number,
): void {
  for (let x = minX; x < maxX; x++) {
    for (let z = minZ; z < maxZ; z++) {
      for (let y = 30; y < 55; y++) {
        if (["log", "needles"].includes(blocks.blockAt(x, y, z).material.name)) {
          blocks.edit(x, y, z, "empty");
        }
      }
    }
  }
}

/** Three friends defend a cabin by a lake, as the horde comes out of the sunset. */
export function bootDusk(viewDistance?: number, startHour = 19): Game {
  const game = bootFrontier({
    startHour,
    players: 3,
    kit: { iron_sword: 1, bow: 1, arrow: 99, torch: 9 },
  }, viewDistance);
  const { world } = game;
  const blocks = world.resource(VoxelWorld);
  fellTrees(blocks, 70, 574, 112, 612);
  const ground = blocks.heightAt(102, 606);
  buildCabin(blocks, [96, blocks.heightAt(99, 594), 589]);
  blocks.fillBox([104, ground, 606], [106, ground + 3, 608], "bricks");
  blocks.edit(98, blocks.heightAt(98, 602), 602, "log");
  for (const [x, z] of [[98, 602], [93, 606], [90, 601], [90, 595], [84, 602]]) {
    blocks.edit(x, blocks.heightAt(x, z), z, "torch");
  }
  stand(game, 0, [104.1, ground + 3, 606.1], 0.85, -0.15);
  stand(game, 1, [96.9, blocks.heightAt(96, 605), 605.2], 0.75, 0.1);
  stand(game, 2, [98.4, blocks.heightAt(98, 598), 598.6], 1.6);
  game.step();
  world.get(playerAt(world, 1)!, Player).held = "bow";
  const random = new GameRandom("horde");
  for (let count = 0; count < 190; count++) {
    const angle = random.range(0.75, 1.7);
    const distance = random.range(12, 32);
    const x = 104 - distance * Math.sin(angle), z = 606 - distance * Math.cos(angle);
    const kind = random.pick([0, 0, 0, 0, 0, 0, 1, 1, 2]);
    if (blocks.heightAt(Math.floor(x), Math.floor(z)) >= 30) raiseZombie(game, x, z, kind);
  }
  raiseZombie(game, 95.2, 598.4);
  game.step(24);
  for (const seat of [1, 2]) world.buttons(Action, seat).tap("attack");
  game.step(5);
  return game;
}

/** A PNG with no alpha, drawn at twice the size and then halved, which smooths its edges. */
export async function smoothPicture(
  game: Game,
  width: number,
  height: number,
): Promise<Uint8Array> {
  const large = (await capture(game, { width: 2 * width, height: 2 * height })).data;
  const data = Uint8Array.from({ length: 3 * width * height }, (_, index) => {
    const pixel = Math.floor(index / 3);
    const at = 8 * (2 * width * Math.floor(pixel / width) + pixel % width) + index % 3;
    const sum = large[at] + large[at + 4] + large[at + 8 * width] + large[at + 8 * width + 4];
    // Fewer dark levels make a smaller file, and the sky keeps its gradient.
    const step = sum < 600 ? 3 : 1;
    return step * Math.round(sum / 4 / step);
  });
  return encode({ width, height, data, channels: 3 }, { zlib: { level: 9 } });
}

if (import.meta.main) {
  using game = bootDusk(192);
  const file = new URL("../../docs/pictures/frontier.png", import.meta.url);
  Deno.writeFileSync(file, await smoothPicture(game, 1280, 720));
}
