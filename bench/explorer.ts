/** A game with one player in a voxel world, with physics, navigation, light and drawing installed. */
import { type Entity, Game } from "@basalt/core";
import { Character, installPhysics, loadRapier } from "@basalt/physics";
import { installVoxelCollision } from "@basalt/physics/voxel";
import { installRender } from "@basalt/render";
import { installVoxelRender, VoxelMeshes, type VoxelRenderOptions } from "@basalt/render/voxel";
import { Camera, Transform } from "@basalt/scene";
import {
  ChunkLoader,
  installVoxelNavigation,
  installVoxels,
  VoxelNavigation,
  VoxelWorld,
} from "@basalt/voxel";

const rapier = await loadRapier();

export function endlessWorld(): VoxelWorld {
  return VoxelWorld.endless({ chunksY: 8, terrain: { seed: 7 } });
}

export class Explorer implements Disposable {
  readonly game: Game;
  readonly #player: Entity;
  readonly #camera: Entity;

  /** The player starts on the ground, at `x` and z = 256. */
  constructor(makeWorld: () => VoxelWorld, x: number, drawing: VoxelRenderOptions) {
    this.game = Game.boot({
      features: [
        installVoxels(makeWorld),
        installPhysics({ rapier }),
        installVoxelCollision(),
        installVoxelNavigation(),
        installRender(),
        installVoxelRender({ light: true, ...drawing }),
      ],
    });
    const { world } = this.game;
    this.#player = world.spawn([Transform, new Character(), ChunkLoader({ radius: 48 })]);
    this.#camera = world.spawn([Transform, Camera.perspective()]);
    this.#moveTo(x);
  }

  get waiting(): number {
    return this.game.world.resource(VoxelMeshes).waiting;
  }

  /** Goes east over the ground, 4 m in a step, and looks for a path in each chunk. */
  travel(metres: number): void {
    const { world } = this.game;
    const start = Math.floor(world.get(this.#player, Transform).x);
    for (let done = 4; done <= metres; done += 4) {
      const [x, y, z] = this.#moveTo(start + done);
      this.game.step();
      if (done % 16 === 0) world.resource(VoxelNavigation).findPath([x, y, z], [x + 4, y, z]);
    }
  }

  [Symbol.dispose](): void {
    this.game.dispose();
  }

  #moveTo(blockX: number): [number, number, number] {
    const { world } = this.game;
    const x = blockX + 0.5, y = world.resource(VoxelWorld).heightAt(blockX, 256), z = 256.5;
    Object.assign(world.get(this.#player, Transform), { x, y, z });
    Object.assign(world.get(this.#camera, Transform), { x, y: y + 1.6, z });
    return [x, y, z];
  }
}
