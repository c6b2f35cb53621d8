/** The server's figures, in Prometheus's text format. */
import process from "node:process";
import type { Outbox } from "./client_socket.ts";
import type { Reporter } from "./reporter.ts";
import type { Rooms } from "./rooms.ts";
import type { Store } from "./store/mod.ts";

export const METRICS_TYPE = "text/plain; version=0.0.4; charset=utf-8";

/** What the server's loop has done. */
export class LoopTotals {
  frames = 0;
  frameSeconds = 0;
  commits = 0;
  commitSeconds = 0;
}

export interface MetricSources {
  readonly connections: number;
  readonly rooms: Rooms;
  readonly store: Store;
  readonly reporter: Reporter;
  readonly outbox: Outbox;
  readonly loop: LoopTotals;
}

type Sample = readonly [labels: string, value: number];
type Metric = readonly [name: string, help: string, samples: number | readonly Sample[]];

export function formatMetrics(sources: MetricSources): string {
  const { connections, rooms, store, reporter, outbox, loop } = sources;
  const running = [...rooms.running.values()];
  const seats = running.map((room): Sample => [label("room", room.name), room.seatCount]);
  const ticks = running.map((room): Sample => [label("room", room.name), room.game.world.tick]);
  const refusals = [...reporter.refusals]
    .map(([cause, count]): Sample => [label("reason", cause), count]);
  const metrics: Metric[] = [
    ["connections", "Open WebSockets.", connections],
    ["players", "Occupied seats.", running.reduce((sum, room) => sum + room.seatCount, 0)],
    ["rooms", "Running rooms.", running.length],
    ["stored_rooms", "Rooms in the store.", store.roomNames.size],
    ["room_players", "Occupied seats in each running room.", seats],
    ["room_tick", "The tick of each running room.", ticks],
    ["store_bytes", "The size of the store's files.", store.bytes],
    ["memory_bytes", "The resident memory of the process.", process.memoryUsage().rss],
    ["joins_total", "Seats taken.", reporter.joins],
    ["leaves_total", "Seats freed.", reporter.leaves],
    ["refusals_total", "Connections refused.", refusals],
    ["room_failures_total", "Rooms that threw or did not start.", reporter.roomFailures],
    ["sent_bytes_total", "Bytes of messages to clients.", outbox.bytesSent],
    ["received_bytes_total", "Bytes of messages from clients.", outbox.bytesReceived],
    ["frames_total", "Passes over all running rooms.", loop.frames],
    ["frame_seconds_total", "Time spent in those passes.", loop.frameSeconds],
    ["commits_total", "Commits of the store.", loop.commits],
    ["commit_seconds_total", "Time spent in commits.", loop.commitSeconds],
  ];
  return metrics.map(formatMetric).join("");
}

function formatMetric([suffix, help, samples]: Metric): string {
  const name = `basalt_${suffix}`;
  const type = name.endsWith("_total") ? "counter" : "gauge";
  const lines = (typeof samples === "number" ? [["", samples]] : samples)
    .map(([labels, value]) => `${name}${labels} ${value}\n`);
  return `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n${lines.join("")}`;
}

function label(name: string, value: string): string {
  return `{${name}="${value.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"}`;
}
