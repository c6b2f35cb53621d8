/** What one system has cost while the profiler was on. */
export interface SystemTiming {
  /** The system's name. */
  readonly system: string;
  /** The name of its schedule. */
  readonly schedule: string;
  /** How many times it ran. */
  readonly calls: number;
  /** Total milliseconds, including applying its changes and any schedule that it ran. */
  readonly totalMs: number;
  /** Milliseconds in its slowest run. */
  readonly maxMs: number;
}

/** Times each system. While it is off, no clock is read and nothing is stored. */
export interface Profiler {
  /** Whether systems are being timed. It starts off. */
  enabled: boolean;
  /** The systems that have run while it was on, highest total time first. */
  timings(): SystemTiming[];
  /** The timings as a table of text. */
  report(): string;
  /** Clears the timings. */
  reset(): void;
}

interface Timed {
  readonly name: string;
  readonly schedule: string;
}

export class SystemProfiler implements Profiler {
  enabled = false;
  readonly #totals = new Map<Timed, { calls: number; totalMs: number; maxMs: number }>();

  record(system: Timed, milliseconds: number): void {
    let totals = this.#totals.get(system);
    if (!totals) this.#totals.set(system, totals = { calls: 0, totalMs: 0, maxMs: 0 });
    totals.calls++;
    totals.totalMs += milliseconds;
    totals.maxMs = Math.max(totals.maxMs, milliseconds);
  }

  timings(): SystemTiming[] {
    return [...this.#totals]
      .map(([{ name, schedule }, totals]) => ({ system: name, schedule, ...totals }))
      .sort((a, b) => b.totalMs - a.totalMs);
  }

  report(): string {
    const header = ["system", "schedule", "calls", "total ms", "mean ms", "max ms"];
    const rows = [
      header,
      ...this.timings().map(({ system, schedule, calls, totalMs, maxMs }) => [
        system,
        schedule,
        String(calls),
        ...[totalMs, totalMs / calls, maxMs].map((milliseconds) => milliseconds.toFixed(4)),
      ]),
    ];
    const widths = header.map((_, column) => Math.max(...rows.map((row) => row[column].length)));
    const pad = (cell: string, column: number): string =>
      column < 2 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
    return rows.map((row) => row.map(pad).join("  ")).join("\n");
  }

  reset(): void {
    this.#totals.clear();
  }
}
