/** The layers at the bottom that cannot be dug, so that nobody falls out of the world. */
export const BEDROCK_DEPTH = 1;
