/**
 * **Baking** spawns an entity for each node of a glTF file. It is simulation.
 *
 * @module
 */
import { type Bundle, type Entity, Name, type World } from "@basalt/core";
import { attempt, checkOptions, refuse, show } from "@basalt/core/support";
import { Transform } from "@basalt/scene";
import type { Gltf, GltfNode } from "./gltf.ts";
import { type Bake, BakedNode, Bakes } from "./levels.ts";
import { checkGltf, type LoadedGltf } from "./load_gltf.ts";
import { DeclaredComponent, placeOf, type SceneComponent, type Values } from "./scene_component.ts";

/** The options of {@linkcode bakeLevel}. */
export interface BakeOptions {
  /** The components to bake. Their parts are added in this order. */
  readonly components?: readonly SceneComponent[];
  /** The entity to put the level under. Each parent can have a copy. */
  readonly parent?: Entity;
  /** Tells apart several copies under one parent, or under none. */
  readonly key?: string;
}

/** The entities of a baked level. Keep those in the game's state, but not this object. */
export interface BakedLevel {
  /** The entity above all the others. Despawn it to remove the level, which can then be baked anew. */
  readonly root: Entity;
  /** The entity that was baked for a node, or for the only node of a name. It may be gone by now. */
  entityOf(node: GltfNode | string): Entity;
}

/** One component on one node. */
interface Use {
  readonly node: GltfNode;
  readonly component: DeclaredComponent;
  readonly values: Values;
  /** The fields that hold a node, and so must wait for its entity. */
  readonly links: readonly string[];
}

/**
 * Spawns a root, and below it an entity for each node, with a `Name`, a `Transform`, a `BakedNode`
 * and the parts of its scene components. If anything is wrong, it leaves no entity. While a copy
 * with the same key and parent is alive, it adds nothing and gives that copy.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { bakeLevel, installLevels, loadGltf } from "@basalt/render/gltf";
 * import { assertEquals } from "@std/assert";
 *
 * const level = await loadGltf(new TextEncoder().encode(JSON.stringify({
 *   asset: { version: "2.0" },
 *   scenes: [{ nodes: [0] }],
 *   nodes: [{ name: "Gate" }],
 * })));
 * using game = Game.boot({ features: [installLevels()] });
 * const gate = bakeLevel(game.world, level).entityOf("Gate");
 * assertEquals(game.world.parentOf(gate), bakeLevel(game.world, level).root);
 * ```
 */
export function bakeLevel(world: World, gltf: Gltf, options: BakeOptions = {}): BakedLevel {
  checkGltf("bake a level", gltf);
  const action = `bake ${show(gltf.name)}`;
  checkOptions(action, options, ["components", "parent", "key"]);
  const { parent, key = "" } = options;
  const components = checkComponents(action, options.components);
  if (typeof key !== "string") refuse(action, "key", "a string", key);
  if (parent !== undefined && !world.isAlive(parent)) {
    refuse(action, "parent", "an entity that is alive", parent);
  }
  const bakes = world.tryResource(Bakes);
  if (!bakes) throw new Error(`Cannot ${action}: the game lacks installLevels(). Add that feature`);

  const living = bakes.all.filter((bake) => isStayingAlive(world, bake));
  const copies = living.filter(({ file }) => file === gltf.name);
  if (copies.some(({ fingerprint }) => fingerprint !== gltf.fingerprint)) {
    throw new Error(
      `Cannot ${action}: a different file of that name is already baked. ` +
        "Despawn that level first, or give loadGltf another name",
    );
  }
  const nodes = [gltf.root, ...gltf.nodes];
  const earlier = copies.find((bake) => bake.key === key && bake.parent === parent);
  if (earlier) return levelOf(gltf, nodes, earlier.entities);

  const uses = nodes.flatMap((node) => usesOf(node, components));
  // As many as can be are made before the first spawn, so that their failure leaves no trace.
  const early = partsOf(world, uses.filter(({ links }) => links.length === 0), new Map());
  const entities = new Map<GltfNode, Entity>();
  const before = bakes.all;
  try {
    for (const node of nodes) {
      entities.set(
        node,
        world.spawn([], { parent: node.parent ? entities.get(node.parent) : parent }),
      );
    }
    const late = partsOf(world, uses.filter(({ links }) => links.length > 0), entities);
    const { name: file, fingerprint } = gltf;
    bakes.all = [...living, { file, fingerprint, key, parent, entities: [...entities.values()] }];
    addParts(world, entities, uses.map((use) => [use.node, early.get(use) ?? late.get(use)!]));
  } catch (error) {
    bakes.all = before;
    for (const entity of entities.values()) world.despawn(entity);
    throw error;
  }
  return levelOf(gltf, nodes, [...entities.values()]);
}

/** A root that is going with its parent counts as alive until that despawn applies. */
function isStayingAlive(world: World, { entities: [root], parent }: Bake): boolean {
  if (!world.isAlive(root)) return false;
  return parent === undefined || world.isAlive(parent) || world.parentOf(root) !== parent;
}

function checkComponents(
  action: string,
  components: readonly SceneComponent[] = [],
): DeclaredComponent[] {
  if (!Array.isArray(components)) refuse(action, "components", "a list", components);
  return components.map((component, index) => {
    if (!(component instanceof DeclaredComponent)) {
      refuse(action, `components[${index}]`, "a scene component", component);
    }
    if (components.findIndex(({ name }) => name === component.name) === index) return component;
    throw new Error(`Cannot ${action}: components has ${show(component.name)} twice`);
  });
}

function usesOf(node: GltfNode, components: readonly DeclaredComponent[]): Use[] {
  return components.flatMap((component) => {
    const values = attempt(`bake ${placeOf(node)}`, () => component.valuesOf(node));
    if (!values) return [];
    const links = [...component.fields].filter(([key, { isNode }]) => isNode && values[key]);
    return [{ node, component, values, links: links.map(([key]) => key) }];
  });
}

function partsOf(
  world: World,
  uses: readonly Use[],
  entities: ReadonlyMap<GltfNode, Entity>,
): Map<Use, Bundle> {
  // Adding to a despawned entity checks the parts and drops them. A transient one is in no digest.
  const probe = world.spawn([], { transient: true });
  world.despawn(probe);
  return new Map(uses.map((use) => {
    const { node, component, values, links } = use;
    for (const key of links) values[key] = entities.get(values[key] as GltfNode);
    return attempt(`bake ${component.name} on ${placeOf(node)}`, () => {
      const parts = component.parts ? component.parts(values, node) : [];
      world.add(probe, parts);
      return [use, parts];
    });
  }));
}

/** Poses go first, so that an observer of a game's part finds every node named and placed. */
function addParts(
  world: World,
  entities: ReadonlyMap<GltfNode, Entity>,
  parts: readonly (readonly [GltfNode, Bundle])[],
): void {
  for (const [{ gltf, index, name, pose }, entity] of entities) {
    world.add(entity, [new Name(name), Transform(pose), new BakedNode(gltf.name, index, name)]);
  }
  // One bundle for a node, so that observers see all its components together.
  const bundles = new Map<GltfNode, Bundle>();
  for (const [node, bundle] of parts) bundles.set(node, [...bundles.get(node) ?? [], bundle]);
  for (const [node, bundle] of bundles) world.add(entities.get(node)!, bundle);
}

function levelOf(gltf: LoadedGltf, nodes: GltfNode[], entities: readonly Entity[]): BakedLevel {
  let byNode: Map<GltfNode, Entity> | undefined;
  return {
    root: entities[0],
    entityOf(node) {
      byNode ??= new Map(nodes.map((each, index) => [each, entities[index]]));
      return byNode.get(typeof node === "string" ? gltf.node(node) : node) ??
        refuse("get a baked entity", "node", `a node of ${show(gltf.name)}, or its name`, node);
    },
  };
}
