import { type Entity, type Feature, type GameBuilder, Schedules, type World } from "@basalt/core";
import { type Rapier, RigidBody } from "@basalt/physics";
import { VoxelWorld } from "@basalt/voxel";
import { Crate, CRATE_SHAPE } from "../crates/data/components.ts";
import { sandbox } from "../game.ts";
import { CommandObeyed, materialLeftBy } from "../shared/commands.ts";

/** The features of a client: the whole game with nobody in it yet, and what follows the server. */
export function sandboxClient(rapier: Rapier): Feature[] {
  return [...sandbox({ rapier, players: 0, crates: 0, walkers: 0 }), installFollowing];
}

function installFollowing(game: GameBuilder): void {
  game.addSystem(Schedules.fixedUpdate, applyEdits, { transient: true })
    .observe(Crate, { onAdd: makeSolid });
}

function applyEdits(world: World): void {
  for (const { command } of world.events(CommandObeyed)) {
    world.resource(VoxelWorld).edit(...command.voxel, materialLeftBy(command));
  }
}

/** The server moves crates, and the predicted player must still bump into them and stand on them. */
function makeSolid(world: World, crate: Entity): void {
  world.add(crate, [RigidBody.kinematic({ shoves: false }), CRATE_SHAPE]);
}
