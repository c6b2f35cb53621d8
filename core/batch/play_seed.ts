import { show } from "../errors/checks.ts";

/**
 * The default export of a batch's module. Its arguments and result are copied with
 * `structuredClone`.
 */
export type PlaySeed<Result = unknown, Input = undefined, Seed = number> = (
  seed: Seed,
  input: Input,
) => Result | Promise<Result>;

export interface Job {
  readonly module: string;
  readonly seed: number | string;
  readonly input: unknown;
}

export type Reply = { readonly result: unknown } | { readonly error: unknown };

export async function playSeed({ module, seed, input }: Job): Promise<unknown> {
  const { default: play } = await import(module);
  if (typeof play === "function") return await play(seed, input);
  throw new TypeError(
    `the module's default export must be a function of the seed, but is ${show(play)}`,
  );
}
