import { capture } from "@basalt/backend/testing";
import {
  despawnAfter,
  type Entity,
  type Feature,
  Game,
  GameRandom,
  Schedules,
  type Snapshot,
  type World,
} from "@basalt/core";
import { Animator, dress, type DressOptions, installRender, NodeRef, Stage } from "@basalt/render";
import { bakeLevel, loadGltf, showLevel } from "@basalt/render/gltf";
import * as THREE from "@basalt/render/three";
import { installVoxelRender, VoxelMeshes } from "@basalt/render/voxel";
import { Camera, Renderable, Transform } from "@basalt/scene";
import { installVoxels, VoxelWorld } from "@basalt/voxel";
import { assert, assertEquals, assertStrictEquals, assertThrows } from "@std/assert";
import { glb, wall } from "../gltf/files.ts";

/** Its look depends on `height` through `changesWith`, and on `color` without it. */
class Tower {
  constructor(public height = 1, public color = 0xffffff) {}
}

function towers(options: DressOptions<Tower> = {}): Feature {
  return dress(Tower, (_world, _entity, { height, color }, attach) => {
    attach([Transform.from({ scale: 3 }), Renderable.from({ mesh: "box", color })]);
    const roof = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), new THREE.MeshBasicMaterial());
    roof.animations = [new THREE.AnimationClip("idle", 100, [])];
    attach([Transform({ y: 2 * height }), NodeRef(roof), new Animator("idle")]);
  }, { changesWith: ({ height }) => height, ...options });
}

const level = await loadGltf(await glb(wall()));

function boot(...features: Feature[]): Game {
  const game = Game.boot({
    seed: 3,
    features: [
      (game) => game.register({ Tower }),
      installVoxels(() =>
        new VoxelWorld({
          chunksX: 3,
          chunksY: 1,
          chunksZ: 2,
          terrain: { seed: 1, groundHeight: 4 },
        })
      ),
      installRender(),
      installVoxelRender({ budget: 1 }),
      showLevel(level, NodeRef),
      features,
    ],
  });
  const pose = Transform.from({ x: 24, y: 35, z: 45, lookAt: [24, 0, 16] });
  game.world.spawn([pose, Camera], { transient: true });
  game.world.resource(THREE.Scene).add(new THREE.HemisphereLight(0xffffff, 0x444444, 3));
  return game;
}

/** Makes one change of any kind that presentation follows. */
function changeAtRandom(world: World, random: GameRandom): void {
  const all = world.query(Tower).entities();
  const tower = all[random.int(0, 1000) % all.length];
  const x = random.int(0, 47), z = random.int(0, 31);
  const fresh = new Tower(random.int(1, 3), random.int(0, 0xffffff));
  const kind = tower === undefined ? 0 : random.int(0, 1000) % 9;
  if (kind <= 1) world.spawn([Transform({ x, y: 10, z }), fresh]);
  else if (kind === 2) world.despawn(tower);
  else if (kind === 3) world.remove(tower, Tower);
  else if (kind === 4) world.add(tower, fresh);
  else if (kind === 5) world.get(tower, Tower).height = fresh.height;
  else if (kind === 6) world.get(tower, Transform).x = x;
  else if (kind === 7) {
    world.resource(VoxelWorld).fillSphere([x, 5, z], 3, x % 2 ? "sand" : "empty");
  } else {
    const { root } = bakeLevel(world, level);
    if (x % 2) world.despawn(root);
  }
}

Deno.test("over a random game, a rewind gives the picture that a restore does", async () => {
  const rules: Feature = (game) =>
    game.addSystem(Schedules.fixedUpdate, (world) => changeAtRandom(world, world.random));
  const raiseLevel: Feature = (game) =>
    game.observe(NodeRef, {
      onAdd(_world, _entity, { node }) {
        if (node instanceof THREE.Group) node.translateY(10).scale.setScalar(8);
      },
    });
  using rewound = boot(rules, towers(), raiseLevel);
  using restored = boot(rules, towers(), raiseLevel);
  const random = new GameRandom(15);
  const { world } = rewound;
  const past: Snapshot[] = [];
  let keptCount = 0;
  let rebuiltCount = 0;
  for (let round = 0; round < 40; round++) {
    for (let turn = 0; turn < 6; turn++) {
      rewound.frame(random.int(0, 4) / 60);
      past.push(rewound.snapshot());
      if (random.int(0, 1000) % 2 === 0) continue;
      // The host changes the game between frames, on either side of a snapshot.
      changeAtRandom(world, random);
      if (random.int(0, 1000) % 2 === 0) past.push(rewound.snapshot());
      rewound.present();
    }
    past.length -= random.int(0, 5);
    const before = new Set(world.query(Animator).entities());
    rewound.rewind(past.at(-1)!);
    restored.restore(past.at(-1)!);
    for (const child of world.query(Animator).entities()) {
      if (before.has(child)) keptCount++;
      else rebuiltCount++;
    }
    const size = { width: 96, height: 54 };
    const { data } = await capture(rewound, size);
    const expected = (await capture(restored, size)).data;
    assert(data.every((byte, index) => byte === expected[index]), `round ${round} differs`);
  }
  assert(keptCount > 40 && rebuiltCount > 20, `${keptCount} kept, ${rebuiltCount} rebuilt`);
});

/** The entities whose node is the same object after `jump` as before it. */
function keptBy(game: Game, entities: Entity[], jump: () => void): Entity[] {
  const stage = game.world.resource(Stage);
  const before = entities.map((entity) => stage.nodeOf(entity));
  jump();
  return entities.filter((entity, index) => stage.nodeOf(entity)! === before[index]);
}

Deno.test("a rewind keeps what was attached before its snapshot, and nothing later", () => {
  using game = boot(towers());
  const { world } = game;
  const spawn = () => world.spawn([Transform, new Tower()]);
  const all = Array.from({ length: 7 }, spawn);
  const [still, moved, replaced, regrown, despawned, stripped, presented] = all;
  game.step(2);
  const late = spawn();
  const snapshot = game.snapshot();
  world.add(presented, new Tower(1, 0xff0000));
  game.present();
  world.get(moved, Transform).x = 5;
  world.add(replaced, new Tower(1, 0xff0000));
  world.get(regrown, Tower).height = 2;
  world.despawn(despawned);
  world.remove(stripped, Tower);
  game.step();
  world.get(regrown, Tower).height = 1;
  game.step();

  const living = [...all, late].filter((entity) => entity !== despawned);
  const animator = world.get(world.childrenOf(still)[1], Animator);
  const { time } = animator;
  assertEquals(keptBy(game, living, () => game.rewind(snapshot)), [still, moved]);
  assertStrictEquals(world.get(world.childrenOf(still)[1], Animator), animator);
  assertEquals(animator.time, time);
  assertEquals([...all, late].map((entity) => world.childrenOf(entity).length), Array(8).fill(2));

  game.step();
  const later = game.snapshot();
  assertEquals(keptBy(game, all, () => game.rewind(later)), all);
  assertEquals(keptBy(game, all, () => game.restore(later)), []);
});

Deno.test("a rewind keeps what a paused frame attached", () => {
  using game = boot(towers());
  game.world.clock.paused = true;
  const tower = game.world.spawn([Transform, new Tower()]);
  game.frame(1 / 60);
  assertEquals(keptBy(game, [tower], () => game.rewind(game.snapshot())), [tower]);
});

Deno.test("a rewind dresses an entity again if one of its children has gone", () => {
  using game = boot(dress(Tower, (_world, _entity, _tower, attach) => attach([despawnAfter(0.1)])));
  const tower = game.world.spawn([Transform, new Tower()]);
  game.step();
  const snapshot = game.snapshot();
  game.step(10);
  assertEquals(game.world.childrenOf(tower).length, 0);
  game.rewind(snapshot);
  assertEquals(game.world.childrenOf(tower).length, 1);
});

Deno.test("with keepOnRewind off, children get the component's new object", () => {
  class Follower {
    static readonly transient = true;
    constructor(readonly tower: Tower) {}
  }
  using game = boot(dress(Tower, (_world, _entity, tower, attach) => {
    attach([new Follower(tower)]);
  }, { keepOnRewind: false }));
  const tower = game.world.spawn([Transform, new Tower()]);
  game.step();
  game.rewind(game.snapshot());
  assertStrictEquals(game.world.single(Follower).tower, game.world.get(tower, Tower));
  assertThrows(() => towers({ keepOnRewind: 0 as never }), Error, "keepOnRewind must be true or");
  assertThrows(() => towers({ keepOnRewind: false, keepOnRestore: true }), Error, "keepOnRestore");
});

Deno.test("a rewind keeps a shown level's nodes, and shows again one that was despawned", () => {
  using game = boot();
  const { entityOf } = bakeLevel(game.world, level);
  const [kept, lost] = [entityOf("Wall.001"), entityOf("Twin")];
  const snapshot = game.snapshot();
  game.world.despawn(lost);
  assertEquals(keptBy(game, [kept], () => game.rewind(snapshot)), [kept]);
  assert(game.world.resource(Stage).nodeOf(lost)?.parent);
});

Deno.test("a rewind meshes only the chunks whose surface the undone edits touched", () => {
  using game = boot();
  const { root } = game.world.resource(VoxelMeshes);
  game.step(6);
  const snapshot = game.snapshot();
  function remeshedByUndoing(x: number): string[] {
    game.world.resource(VoxelWorld).edit(x, 12, 8, "stone");
    game.step(6);
    const before = new Set(root.children);
    game.rewind(snapshot);
    assertEquals(root.children.length, 6);
    return root.children.filter((mesh) => !before.has(mesh)).map(({ name }) => name).sort();
  }
  assertEquals(remeshedByUndoing(24), ["chunk 1 0 0"]);
  assertEquals(remeshedByUndoing(16), ["chunk 0 0 0", "chunk 1 0 0"]);
});
