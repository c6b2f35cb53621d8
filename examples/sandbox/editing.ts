import { type GameBuilder, Schedules, type Vec3, type World } from "@basalt/core";
import { Collider, Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Voxels, VoxelWorld } from "@basalt/voxel";
import { BlockBroken, Build, CommandObeyed, CommandRefused, Dig, type Refusal } from "./events.ts";
import { Figure, middleOf, reachesInto } from "./figure.ts";
import { Layers, Sets } from "./shared.ts";

/** The layers at the bottom that cannot be dug, so that nobody falls out of the world. */
const BEDROCK_DEPTH = 1;

/** What may be dug and built. No other feature changes a block. */
export function installEditing(game: GameBuilder): void {
  game.addSystem(Schedules.fixedUpdate, obeyCommands, {
    inSet: Sets.commands,
    reads: [Dig, Build, Figure, Transform, Physics],
    writes: [VoxelWorld, CommandObeyed, CommandRefused, BlockBroken],
  });
}

/** A little less than a block, since a crate at rest sinks slightly into its neighbours. */
const BLOCK = Collider.box(0.96, 0.96, 0.96);

/** Digs go first, so that a block can be replaced in one step. */
function obeyCommands(world: World): void {
  const blocks = world.resource(VoxelWorld);
  for (const command of [...world.events(Dig), ...world.events(Build)]) {
    const refusal = !isVoxelOf(blocks, command.voxel)
      ? "no such voxel"
      : command instanceof Build
      ? build(world, blocks, command)
      : dig(world, command);
    world.emit(refusal ? new CommandRefused(command, refusal) : new CommandObeyed(command));
  }
}

/** A command may come from anywhere, and a bad one must not stop the step. */
function isVoxelOf({ sizeX, sizeY, sizeZ }: VoxelWorld, voxel: Readonly<Vec3>): boolean {
  return Array.isArray(voxel) && voxel.length === 3 &&
    [sizeX, sizeY, sizeZ].every((size, axis) =>
      Number.isInteger(voxel[axis]) && voxel[axis] >= 0 && voxel[axis] < size
    );
}

function dig(world: World, { voxel }: Dig): Refusal | undefined {
  if (voxel[1] < BEDROCK_DEPTH) return "bedrock";
  const blocks = world.resource(VoxelWorld);
  const { name } = blocks.materials.get(blocks.get(...voxel));
  if (!blocks.edit(...voxel, Voxels.empty)) return "nothing to dig";
  world.emit(new BlockBroken(voxel, name));
  return undefined;
}

function build(world: World, blocks: VoxelWorld, { voxel, material }: Build): Refusal | undefined {
  const { materials } = blocks;
  if (!materials.has(material) || materials.idOf(material) === Voxels.empty) {
    return "no such material";
  }
  if (blocks.get(...voxel) !== Voxels.empty) return "voxel taken";
  const buried = world.query(Transform).having(Figure).eachUntil((_entity, at) =>
    reachesInto(at, voxel)
  );
  if (buried !== undefined) return "someone is there";
  const crates = world.resource(Physics).overlap(BLOCK, middleOf(voxel), { layers: Layers.crates });
  if (crates.length > 0) return "a crate is there";
  blocks.edit(...voxel, material);
  return undefined;
}
