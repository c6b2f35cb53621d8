import { useGame, useHotkey, useWorld } from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { BuySkill, LeaveShop } from "../shared/events.ts";
import { Progress } from "../shared/progress.ts";
import { costOf, type Skill, SKILLS } from "../shared/skills.ts";

export function Shop(): ComponentChildren {
  const game = useGame(), leave = (): void => game.send(new LeaveShop());
  // Not Enter, which also presses whichever button has the focus.
  useHotkey("KeyN", () => {
    if (!game.world.clock.paused) leave();
  });
  return (
    <div class="shop basalt-panel" role="dialog" aria-label="Skills">
      {SKILLS.map((skill) => <Offer key={skill.name} skill={skill} />)}
      <button type="button" class="basalt-primary" onClick={leave}>
        Next wave <kbd class="basalt-mouse-only">N</kbd>
      </button>
    </div>
  );
}

function Offer({ skill }: { readonly skill: Skill }): ComponentChildren {
  const game = useGame(), { name, effect } = skill;
  const cost = useWorld((world) => costOf(skill, world.resource(Progress)));
  const gold = useWorld((world) => world.resource(Progress).gold);
  return (
    <button
      type="button"
      disabled={cost === undefined || cost > gold}
      onClick={() => game.send(new BuySkill(name))}
    >
      {name}
      <small>{effect}</small>
      <b>{cost === undefined ? "Mastered" : `${cost} gold`}</b>
    </button>
  );
}
