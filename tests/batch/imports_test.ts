import { assertEquals } from "@std/assert";
import { packagesIn } from "../../.ci/packages.ts";
import { deno, ROOT, succeeding } from "../dev/harness.ts";

Deno.test("only @basalt/core/batch/bullmq loads BullMQ or a Redis client", async () => {
  const users: string[] = [];
  for (const [name, path] of packagesIn(ROOT).flatMap(({ entries }) => Object.entries(entries))) {
    const { out } = await succeeding(deno(ROOT, "info", "--json", path));
    const modules: { specifier: string }[] = JSON.parse(out).modules;
    if (modules.some(({ specifier }) => /^npm:\/?(bullmq|ioredis)/.test(specifier))) {
      users.push(name);
    }
  }
  assertEquals(users, ["@basalt/core/batch/bullmq"]);
});
