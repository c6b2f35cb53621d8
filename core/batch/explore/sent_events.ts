/** Copies of sent events, which the systems of one game cannot change for another. */
import { ecsOf, loopOf } from "../../game/layers.ts";
import type { World } from "../../game/world.ts";
import { buildGraph } from "../../history/graph/build_graph.ts";
import type { Graph } from "../../history/graph/graph.ts";
import { captureSent } from "../../history/replay/piece.ts";
import { ClassResolver } from "../../history/snapshot/class_resolver.ts";

export function captureEvent(world: World, event: object): Graph {
  return captureSent(ecsOf(world).registry, [event]);
}

export function buildEvent(world: World, graph: Graph): object {
  const { registry } = ecsOf(world);
  const [event] = buildGraph(graph, new ClassResolver({ registry, states: loopOf(world).states }));
  return event as object;
}
