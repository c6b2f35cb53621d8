type ByName<T> = Readonly<Record<string, T>>;

/** How many times as fast Basalt is meant to be: by benchmark group, then by its form, then by peer. */
export const SPEED_TARGETS: ByName<ByName<ByName<number>>> = {
  "move 100k": {
    "basalt each": { bitecs: 0.7 },
    "basalt installMovement": { bitecs: 1.5 },
    "basalt spans": { bitecs: 1.1, koota: 3 },
  },
  "get and write 100k": { basalt: { koota: 30 } },
  "join 10% of 100k": { "basalt rows": { bitecs: 1 } },
  "spawn and despawn 10k": { basalt: { bitecs: 7.3, koota: 1, miniplex: 1 } },
  "add and remove on 10k": { basalt: { bitecs: 5, koota: 1, miniplex: 1 } },
  "10k pairs, exclusive": { basalt: { bitecs: 2, koota: 2 } },
  "10k pairs, 4 each": { basalt: { bitecs: 2, koota: 2 } },
  "each over 100k class components": { basalt: { miniplex: 1 } },
  "changed, 1% of 100k written": { basalt: { koota: 1 } },
  "world transforms, all moving": { basalt: { three: 10 } },
  "world transforms, 1% moving": { basalt: { three: 4 } },
  "world transforms, 1% moving, static": { basalt: { three: 8 } },
  "cull 100k moving": { basalt: { three: 10 } },
  "refresh 100k, then 1000 radius queries": { basalt: { kdbush: 3 } },
  "whole frame of 100k": { basalt: { "a Mesh each": 10 } },
  // Within 1.5 times the time of one that is filled by hand.
  "prepare 100k moving renderables": { basalt: { "a Mesh each": 10, InstancedMesh: 0.667 } },
  "100k particles, additive billboards": { basalt: { "three.quarks": 3 } },
  "100k particles, billboards": { basalt: { "three.quarks": 3 } },
  "100k particles, meshes": { basalt: { "three.quarks": 3 } },
  "draw the sandbox at 640x360": { basalt: { "Mesa WebGPU": 1 } },
  // Within 1.1 times its time.
  "physics step, 5k awake": { basalt: { rapier: 0.91 } },
  "physics step, 100 awake, 5k asleep": { basalt: { "no sleepers": 0.91 } },
  "200 pressed together on level blocks": { basalt: { "walking apart": 0.5 } },
  "200 pressed together on a box": { basalt: { "walking apart": 0.5 } },
  "dig, step and save at 1024 m": { basalt: { "at 64 m": 0.667 } },
  "100 rays, 3000 kinematic bodies moved": { basalt: { still: 0.334 } },
  // Within three times the copy's time.
  "roll back 10k column entities": { basalt: { "byte copy": 0.334 } },
  "roll back 10k class components": { basalt: { structuredClone: 3 } },
  "mesh 64x32x64, terrain": { basalt: { "greedy-mesher + ours": 5 } },
  "mesh 64x32x64, caves": { basalt: { "greedy-mesher + ours": 5 } },
  // Within 1.5 times its time.
  "mesh with light, terrain": { basalt: { "occlusion alone": 0.667 } },
  "mesh with light, caves": { basalt: { "occlusion alone": 0.667 } },
  "1000 short rays, terrain": { basalt: { "fast-raycast": 1 } },
  "1000 short rays, caves": { basalt: { "fast-raycast": 1 } },
  "1000 long rays, terrain": { basalt: { "fast-raycast": 1 } },
  "1000 long rays, caves": { basalt: { "fast-raycast": 1 } },
  "navigation bake, terrain": { basalt: { navcat: 20, recast: 20 } },
  "navigation bake, caves": { basalt: { navcat: 20, recast: 20 } },
  "navigation edit, terrain": { basalt: { navcat: 20, recast: 20 } },
  "navigation edit, caves": { basalt: { navcat: 20, recast: 20 } },
  "50 paths, terrain": { basalt: { navcat: 1, recast: 1 } },
  "50 paths, caves": { basalt: { navcat: 1, recast: 1 } },
  // Within 1.5 times its time.
  "goal in a sealed hut, 512 m": { basalt: { "at 64 m": 0.667 } },
  "goal in a sealed hut, partial, 512 m": { basalt: { "at 64 m": 0.667 } },
  "goal in a sealed hut, isReachable, 512 m": { basalt: { "at 64 m": 0.667 } },
  "goal on a roof, partial, 512 m": { basalt: { "at 64 m": 0.667 } },
  "1000 agents chase, 12 ticks": { basalt: { recast: 3 } },
  // Within twelve times their time.
  "10k agents chase, 12 ticks": { basalt: { "1000 agents": 0.0834 } },
  // Within twice its time.
  "1000 agents round a hut, 12 ticks": { basalt: { "open chase": 0.5 } },
  // Within three times their time.
  "a torch in each of 8 caves": { basalt: { "mesh 27 chunks": 0.334 } },
  "one edit in 512x128x512, terrain": { basalt: { "small world": 1 } },
  "one edit in 512x128x512, caves": { basalt: { "small world": 1 } },
  // Within 1.5 times its time.
  "32 clients walk and dig, 40k edited chunks": { basalt: { "4k edited chunks": 0.667 } },
  "128 clients, precision 0.01": { basalt: { "no interest": 1 } },
  "128 clients, precision 0.01, no sockets": { basalt: { "no interest": 1 } },
  "128 clients, no precision": { basalt: { "no interest": 1 } },
  "128 clients, no precision, no sockets": { basalt: { "no interest": 1 } },
  "boot to the first step": { basalt: { "bounded, same terrain": 10, "bounded, hills": 10 } },
};

/** The greatest ratio for each row of streaming.ts. */
export const STREAMING_TARGETS = {
  "fill 160 m, 2 workers against none": 0.2,
  "memory after 10 km against 1 km": 1.2,
  "a tick after 10 km against the start": 1.2,
  "a save after 10 km against the start": 1.2,
} as const;

/** The greatest ratio for each row of interest_traffic.ts. */
export const INTEREST_TARGETS = {
  "interest against none": 0.1,
  "interest against none, without precision": 0.1,
  "ten times the area, entities and clients": 1.2,
} as const;

/** The most bytes for each of a million entities with six f32 fields. */
export const MEMORY_TARGET = 48;

/** The greatest ratio of a tick's CPU time with a store to that without one, in store_bench.ts. */
export const STORE_TARGET = 1.2;

/** The least ratio of the rate of seeds through BullMQ to that on local workers, in bullmq.ts. */
export const BULLMQ_TARGET = 0.85;

/** The greatest ratio for each row of timeline_bench.ts. */
export const TIMELINE_TARGETS = {
  "a tick with history against one without": 1.15,
  "the slowest seek, in ticks": 250,
} as const;

/** The least speed and the most traffic to a client, in frontier_bench.ts. */
export const FRONTIER_TARGETS = { timesRealTime: 3, kilobytesPerSecond: 60 } as const;
