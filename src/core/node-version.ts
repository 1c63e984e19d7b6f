import manifest from "../../package.json" with { type: "json" };
import { PagewiseError } from "./errors.ts";

/** An older Node would fail on some missing function instead. A gateway may run another Node than npm checked. */
export function checkNodeVersion(): void {
  const needed = Number(manifest.engines.node.replace(">=", ""));
  if (Number.parseInt(process.versions.node, 10) >= needed) return;
  throw new PagewiseError("engine", `Pagewise needs Node ${needed} or later, and this is ${process.versions.node}.`);
}
