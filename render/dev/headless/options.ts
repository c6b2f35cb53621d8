import type { Feature, Game, GameOptions, World } from "@basalt/core";

/** What the command line asked for. Most functions in {@linkcode HeadlessOptions} are given it. */
export interface HeadlessRun<Flags = unknown, Content = unknown> {
  /** The seed of this game. A replay ignores it, and uses the recorded one. */
  readonly seed: number;
  /** The value of each of the game's own flags. */
  readonly flags: Readonly<Flags>;
  /** The parsed content of the game's input file, if it takes one. */
  readonly file: Content;
  /** The path of that file as the user typed it, or `undefined` for the default file. */
  readonly path: string | undefined;
  /** The bytes of the recording that `--replay` named. */
  readonly recording: Uint8Array | undefined;
}

/** A flag of the game's own, such as `{ default: 12, help: "how many walkers there are" }`. */
export interface HeadlessFlag<Value> {
  /** Its value when it is not given. `false` makes it a switch; a number or a string takes a value. */
  readonly default: Value;
  /** Its line in `--help`. */
  readonly help: string;
  /** Another flag, without the dashes, that must be given with this one. */
  readonly needs?: string;
  /** Throws to refuse a value. The message is printed, and the exit code is 2. */
  check?(value: Value): void;
}

/** An input file, such as a level, that the user may name as the one argument that is not a flag. */
export interface HeadlessFile<Content> {
  /** What it is called in messages, such as `"level"`. */
  readonly noun: string;
  /** Its line in `--help`. */
  readonly help: string;
  /** The file to read when the user names none. */
  readonly default: URL;
  /** A larger file is refused before it is read. */
  readonly maxBytes: number;
  /** Throws to refuse the file. The message is printed, and the exit code is 1. */
  parse(bytes: Uint8Array): Content;
}

/** What `--explore` passes to `explore`, from `@basalt/core/batch`. */
export interface HeadlessExplore<Run = HeadlessRun> {
  /** A module whose exports are an `ExploreModule`. */
  readonly module: URL;
  /** The default for `--ticks`. By default, the game's `ticks`, or else 3,600. */
  readonly ticks?: number;
  /** JSON data for the module's `features`, from the game's own flags and file. */
  input?(run: Run): unknown;
}

/** Prints one run of a game, in place of the usual report. */
export interface HeadlessReport {
  /** Called after each frame. */
  afterFrame?(): void;
  /** Called once, when the run has ended. */
  end(): void;
}

/** A game, as {@linkcode runHeadless} needs to know it. It must have `outcome`, `ticks` or both. */
export interface HeadlessOptions<Flags = unknown, Content = undefined> {
  /** The name that reports start with. */
  readonly name: string | ((run: NoInfer<HeadlessRun<Flags, Content>>) => string);
  /** How `--help` says to run it. By default `deno run` and the module's file name. */
  readonly command?: string;
  /** What `--help` says that it does. */
  readonly about?: string;
  /** The game's own flags, by name without the dashes. */
  readonly flags?: { readonly [Name in keyof Flags]: HeadlessFlag<Flags[Name]> };
  /** The game's input file. */
  readonly file?: HeadlessFile<Content>;
  /** The default for `--ticks`. Without it, a game runs until it has an outcome. */
  readonly ticks?: number;

  /** The rules. It is called for each game that is booted, and never for `--help`. */
  features(
    run: NoInfer<HeadlessRun<Flags, Content>>,
  ): readonly (Feature | readonly Feature[])[] | Promise<readonly (Feature | readonly Feature[])[]>;
  /**
   * The features that draw the game. It is called only for `--screenshot`, so import them inside it.
   * Without it, there is no such flag.
   */
  presentation?(
    run: NoInfer<HeadlessRun<Flags, Content>>,
  ): readonly (Feature | readonly Feature[])[] | Promise<readonly (Feature | readonly Feature[])[]>;
  /** More options for `Game.boot`. */
  gameOptions?(run: NoInfer<HeadlessRun<Flags, Content>>): Omit<GameOptions, "features" | "seed">;
  /** Writes the player's input before each frame. A replay uses the recorded input instead. */
  input?(world: World): void;
  /** A few words on how the game ended, or `undefined` while it goes on. */
  outcome?(world: World): string | undefined;
  /** Whether the game, which has stopped, was won. With it, `--seeds` prints a win rate. */
  isWon?(world: World): boolean;
  /** A label for each thing that happened in the last frame. The usual report counts them. */
  count?(world: World): readonly string[];
  /** Rates the present tick for `--screenshot`, which takes the last of the best. By default, 0. */
  screenshotScore?(world: World): number;
  /** Throws to refuse a recording, at whose start the world is. The exit code is 1. */
  checkReplay?(world: World, run: NoInfer<HeadlessRun<Flags, Content>>): void;
  /** The module that `--explore` plays. Without it, there is no such flag. */
  readonly explore?: HeadlessExplore<NoInfer<HeadlessRun<Flags, Content>>>;
  /** Replaces the usual report. It is called before the first frame, and not for `--seeds`. */
  report?(game: Game, run: NoInfer<HeadlessRun<Flags, Content>>): HeadlessReport;
}

/** The values of a game's own flags. */
export type FlagValues = Record<string, boolean | number | string>;
/** The options of any game. */
export type Options = HeadlessOptions<FlagValues, unknown>;
/** A run of any game. */
export type Run = HeadlessRun<FlagValues>;
