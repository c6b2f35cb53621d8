/**
 * The **revision** counts the releases in which the engine gave other results for the same state
 * and input. A recording carries it, so that a divergence can be distinguished from a bug in the
 * game.
 *
 * @module
 */

/** Raise it when an existing game's digests change. `docs/formats.md` has the rule and the list. */
export const SIMULATION_REVISION = 2;

/** What to tell someone whose recording diverged, if another revision made it. */
export function revisionAdvice(revision: number): string | undefined {
  if (revision === SIMULATION_REVISION) return undefined;
  const revisions = `simulation revision ${revision}, and this is ${SIMULATION_REVISION}`;
  const unchecked = "{ check: false } plays it without comparing digests";
  return revision < SIMULATION_REVISION
    ? `An earlier version of Basalt made the recording (${revisions}), and some results have been corrected since. ${unchecked}`
    : `A later version of Basalt made the recording (${revisions}). Upgrade Basalt to reproduce it; ${unchecked}`;
}
