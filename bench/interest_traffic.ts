/**
 * Prints the bytes that each of 128 clients gets with and without interest, and in a larger world.
 *
 * @module
 */
import { type RoamersOptions, servedRoamers } from "./roamers.ts";
import { INTEREST_TARGETS } from "./targets.ts";

function trafficOf(options: RoamersOptions): number {
  return Math.round(servedRoamers(options).measureTraffic());
}

function report(name: keyof typeof INTEREST_TARGETS, bytes: number, others: number): void {
  const target = INTEREST_TARGETS[name];
  const ratio = bytes / others;
  const verdict = `${target}x ${ratio <= target ? "met" : "MISSED"}`;
  console.log(`${name}: ${bytes} B/s against ${others} B/s, ${ratio.toFixed(3)}x, ${verdict}`);
}

const near = trafficOf({ hasInterest: true, precision: 0.01 });
report("interest against none", near, trafficOf({ hasInterest: false, precision: 0.01 }));
report(
  "interest against none, without precision",
  trafficOf({ hasInterest: true }),
  trafficOf({ hasInterest: false }),
);
report(
  "ten times the area, entities and clients",
  trafficOf({ hasInterest: true, precision: 0.01, scale: 10, clients: 1280 }),
  near,
);
