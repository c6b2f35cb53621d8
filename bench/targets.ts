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
  // Within three times the copy's time.
  "roll back 10k column entities": { "byte copy": 0.334 },
  "roll back 10k class components": { structuredClone: 3 },
};

/** The most bytes for each of a million entities with six f32 fields. */
export const MEMORY_TARGET = 48;
