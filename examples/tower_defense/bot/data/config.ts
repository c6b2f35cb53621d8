/** How often the bot looks at its gold. */
export const THINK_SECONDS = 0.5;

/** How many creeps it expects a blast to catch, for each metre of radius. */
export const CREEPS_PER_BLAST_METRE = 1.5;

/** The damage a second that it reckons stopping creeps dead would be worth. */
export const FROST_WORTH = 25;
