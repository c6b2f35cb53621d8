/** 64 by 32 by 64 metres. */
export const WORLD_SIZE = { chunksX: 4, chunksY: 2, chunksZ: 4 } as const;
