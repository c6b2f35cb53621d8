import { Dialog, useGame, useHotkey, useWorld } from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { BuySkill, LeaveShop } from "../shared/events.ts";
import { Progress } from "../shared/progress.ts";
import { costOf, type Skill, SKILLS } from "../shared/skills.ts";

export function Shop(): ComponentChildren {
  const game = useGame();
  const gold = useWorld((world) => world.resource(Progress).gold);
  const leave = (): void => game.send(new LeaveShop());
  // Not Enter, which also presses whichever button has the focus.
  useHotkey("KeyN", () => {
    if (!game.world.clock.paused) leave();
  });
  return (
    <Dialog title="Skills" class="shop">
      <p>
        You have <b>{gold} gold</b>
      </p>
      {SKILLS.map((skill) => <Offer key={skill.name} skill={skill} gold={gold} />)}
      <button type="button" class="basalt-primary" onClick={leave}>
        Next wave <kbd class="basalt-mouse-only">N</kbd>
      </button>
    </Dialog>
  );
}

function Offer(
  { skill, gold }: { readonly skill: Skill; readonly gold: number },
): ComponentChildren {
  const game = useGame();
  const { name, effect } = skill;
  const cost = useWorld((world) => costOf(skill, world.resource(Progress)));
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
