import { type Context, createContext } from "preact";

/** Whether an error has stopped the game's frames, so that neither Pause nor Resume applies. */
export const IsStopped: Context<boolean> = createContext(false);
