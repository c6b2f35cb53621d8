import { useGame, useWorldEvent } from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { useNotice } from "../../common/widgets.tsx";
import { Viewpoint } from "../presentation/presentation.ts";
import { Build, CommandRefused, Dig } from "../shared/commands.ts";
import { CrateRefused } from "../shared/crate_requests.ts";

const DROP = "drop a crate";

/** Says why the player's action was refused. A `warning` takes its place for as long as there is one. */
export function Notices({ warning }: { readonly warning?: string }): ComponentChildren {
  const [notice, show] = useNotice();
  const { world } = useGame();

  function showRefusal(seat: number | undefined, action: string, reason: string): void {
    if (seat === world.resource(Viewpoint).seat) show(`Cannot ${action}: ${reason}`);
  }

  useWorldEvent(CrateRefused, ({ seat, reason }) => showRefusal(seat, DROP, reason));
  useWorldEvent(CommandRefused, ({ command, reason }) => {
    const action = command instanceof Build ? "build" : command instanceof Dig ? "dig" : DROP;
    showRefusal(command.seat, action, reason);
  });
  return warning ? <div role="alert" class="warning basalt-panel">{warning}</div> : notice;
}
