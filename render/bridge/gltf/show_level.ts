import type { Entity, Feature, Part, World } from "@basalt/core";
import { attempt, refuse, show } from "@basalt/core/support";
import { checkNotBare } from "../node/bare_objects.ts";
import { rebuildOnRestore } from "../stage/scene_update.ts";
import type { Object3D } from "../three.ts";
import type { Gltf, GltfNode } from "./gltf.ts";
import { BakedNode, Bakes, installLevels } from "./levels.ts";
import { checkGltf, type LoadedGltf } from "./load_gltf.ts";

/** Marks an entity whose part is mounted. A restore that drops the one drops the other. */
class Shown {
  static readonly transient = true;
  constructor(readonly node: GltfNode) {}
}

/**
 * The presentation feature that shows every baked copy of a level. For each entity whose node has
 * something to see, it calls `mount` with the node's `copyVisible()`, and adds the transient part
 * that this gives. Pass `NodeRef`, or a function that gives `NodeRef(object)`, or `undefined` for
 * nodes that stay unseen. It mounts again whatever a restore or a load took away.
 *
 * ```ts ignore
 * Game.boot({ features: [installRules(level), installRender(), showLevel(level, NodeRef)] });
 * ```
 */
export function showLevel(
  gltf: Gltf,
  mount: (object: Object3D, node: GltfNode) => Part | undefined,
): Feature {
  checkGltf("show a level", gltf);
  if (typeof mount !== "function") refuse("show a level", "mount", "a function", mount);
  const byIndex = new Map(gltf.nodes.map((node) => [node.index, node]));
  const byName = new Map(gltf.nodes.map((node) => [node.name, node]));

  function showNode(world: World, entity: Entity, { file, index, name }: BakedNode): void {
    if (file !== gltf.name || index < 0) return;
    // A save may be older than the file, whose nodes have since moved in the list, or gone.
    const node = byIndex.get(index)?.name === name ? byIndex.get(index) : name && byName.get(name);
    if (!node || world.tryGet(entity, Shown)?.node === node) return;
    attempt(`show node ${show(node.name)} of ${show(gltf.name)}`, () => {
      const object = node.copyVisible();
      const part = object && mount(object, node);
      checkNotBare(part);
      if (part) world.add(entity, [part, new Shown(node)]);
    });
  }
  function showAll(world: World): void {
    world.query(BakedNode).each((entity, baked) => showNode(world, entity, baked));
  }
  return (game) => {
    installLevels()(game);
    game.observe(BakedNode, { onAdd: showNode }).onRestore(showAll);
    let hasWarned = false;
    game.onRestore((world) => {
      if (hasWarned || !hasOlderBake(world, gltf)) return;
      hasWarned = true;
      console.warn(
        `The level ${show(gltf.name)} has changed since this game baked it. ` +
          "Restart the game to see its new layout",
      );
    });
    rebuildOnRestore(game);
    showAll(game.world);
  };
}

/** Whether the state has a copy of the level that was baked from another version of the file. */
function hasOlderBake(world: World, gltf: LoadedGltf): boolean {
  return world.resource(Bakes).all.some(({ file, fingerprint, entities: [root] }) =>
    file === gltf.name && fingerprint !== gltf.fingerprint && world.isAlive(root)
  );
}
