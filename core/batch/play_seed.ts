import { show } from "../errors/checks.ts";

/**
 * The default export of a batch's module. Its arguments and result are copied with
 * `structuredClone`.
 */
export type PlaySeed<Result = unknown, Input = undefined, Seed = number> = (
  seed: Seed,
  input: Input,
) => Result | Promise<Result>;

/** What is done for each seed: calling the module's default export, or exploring its game. */
export type Task = "play" | "explore";

export interface Job {
  readonly module: string;
  /** "load" only imports the code that the tasks need. */
  readonly task: Task | "load";
  readonly seed: number | string;
  readonly input: unknown;
}

export type Reply = { readonly result: unknown } | {
  readonly error: unknown;
  readonly hasExited?: boolean;
};

export async function playSeed({ module, task, seed, input }: Job): Promise<unknown> {
  const exports = await import(module);
  if (task !== "play") {
    const { exploreSeed } = await import("./explore/explore_seed.ts");
    if (task === "load") return;
    return await exploreSeed(exports, seed as never, input as never);
  }
  const play = exports.default;
  if (typeof play === "function") return await play(seed, input);
  throw new TypeError(
    `the module's default export must be a function of the seed, but is ${show(play)}`,
  );
}
