/** How many times as fast as each peer Basalt is meant to be, by benchmark group. */
export const SPEED_TARGETS: Readonly<Record<string, Readonly<Record<string, number>>>> = {
  "move 100k": { bitecs: 1.1, koota: 3 },
  "join 10% of 100k": { bitecs: 1 },
  "spawn and despawn 10k": { bitecs: 5, koota: 1, miniplex: 1 },
  "add and remove on 10k": { bitecs: 5, koota: 1, miniplex: 1 },
  "each over 100k class components": { miniplex: 1 },
  "world transforms, all moving": { three: 4 },
  "world transforms, 1% moving": { three: 4 },
  "world transforms, 1% moving, static": { three: 8 },
  "cull 100k moving": { three: 3 },
  // Within 1.5 times the time of one that is filled by hand.
  "prepare 100k moving renderables": { "a Mesh each": 10, InstancedMesh: 0.667 },
  "draw the sandbox at 640x360": { "Mesa WebGPU": 1 },
  // Within 1.1 times its time.
  "physics step, 5k awake": { rapier: 0.91 },
  "physics step, 100 awake, 5k asleep": { "no sleepers": 0.91 },
  // Within three times the copy's time.
  "roll back 10k column entities": { "byte copy": 0.334 },
  "roll back 10k class components": { structuredClone: 3 },
  "mesh 64x32x64, terrain": { "greedy-mesher": 5 },
  "mesh 64x32x64, caves": { "greedy-mesher": 5 },
  "1000 short rays, terrain": { "fast-raycast": 1 },
  "1000 short rays, caves": { "fast-raycast": 1 },
  "1000 long rays, terrain": { "fast-raycast": 1 },
  "1000 long rays, caves": { "fast-raycast": 1 },
  "navigation bake, terrain": { navcat: 20, recast: 20 },
  "navigation bake, caves": { navcat: 20, recast: 20 },
  "navigation edit, terrain": { navcat: 20, recast: 20 },
  "navigation edit, caves": { navcat: 20, recast: 20 },
  "50 paths, terrain": { navcat: 1, recast: 1 },
  "50 paths, caves": { navcat: 1, recast: 1 },
  "one edit in 512x128x512, terrain": { "small world": 1 },
  "one edit in 512x128x512, caves": { "small world": 1 },
};

/** The most bytes for each of a million entities with six f32 fields. */
export const MEMORY_TARGET = 48;
