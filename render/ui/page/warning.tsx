/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { Content } from "../read/content.ts";
import { useStyles } from "../shell/styles.ts";

/** A problem that does not stop the game, shown near the top of the picture. */
export function Warning({ children }: { readonly children: Content }): Content {
  useStyles();
  return <div role="alert" class="basalt-warning basalt-panel">{children}</div>;
}
