/**
 * The commands that start a game, serve it with hot reload, and build it into a static site.
 *
 * ```sh
 * deno run -A jsr:@basalt/dev new my_game
 * deno run -A jsr:@basalt/dev serve my_game
 * deno run -A jsr:@basalt/dev build my_game
 * ```
 *
 * @module
 */
import { main } from "./cli/main.ts";

if (import.meta.main) await main(Deno.args);
