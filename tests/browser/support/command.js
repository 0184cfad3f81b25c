import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect } from "@playwright/test";

/** A path below `tests/browser`. */
export const local = (path) => join(import.meta.dirname, "..", path);

/** Runs a program, expects it to succeed, and returns what it printed. `echo` also shows that as it comes. */
export async function run(program, args, { echo, ...options } = {}) {
  const child = spawn(program, args, options);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", (text) => (output += text));
  if (echo) child.stdout.on("data", (text) => process.stdout.write(text));
  const [code] = await once(child, "close");
  expect(code, output).toBe(0);
  return output;
}
