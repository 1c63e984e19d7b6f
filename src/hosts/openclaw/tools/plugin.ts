import { existsSync } from "node:fs";
import { checkNodeVersion } from "../../../core/node-version.ts";
import { TOOLS } from "../../../tools/index.ts";
import { TOOLS_ID } from "../names.ts";
import { running } from "../running.ts";
import type { HostTool, ImportSdk, PluginApi, Turn } from "./sdk.ts";

/** What the forwarder that `pagewise install` wrote hands over. */
interface Forwarded {
  extractorDir: string;
  importSdk: ImportSdk;
}

const PAGES_PER_TURN = 20;

/** The `pagewise-tools` plugin. Nothing but the tools' descriptions loads before the first call. */
export function register(api: PluginApi, { extractorDir, importSdk }: Forwarded): void {
  checkNodeVersion();
  api.registerTool((turn) => createTools(api, importSdk, turn), { names: TOOLS.map(({ name }) => name) });
  running.tools = true;
  // The host registers a plugin several times at start-up, but starts its services once.
  api.registerService({
    id: TOOLS_ID,
    start() {
      running.tools = true;
      if (existsSync(extractorDir)) return;
      api.logger.warn(
        "An OpenClaw update pruned the Pagewise extractor. Run `pagewise install`, then restart the gateway.",
      );
    },
    stop() {
      running.tools = false;
    },
  });
}

function createTools(api: PluginApi, importSdk: ImportSdk, turn: Turn): HostTool[] {
  let pagesLeft = api.pluginConfig?.visionPagesPerTurn ?? PAGES_PER_TURN;
  const claimPages = (count: number): number => {
    const granted = Math.min(count, pagesLeft);
    pagesLeft -= granted;
    return granted;
  };
  return TOOLS.map((tool) => ({
    name: tool.name,
    label: tool.title,
    description: tool.description,
    parameters: tool.parameters,
    // Tool Search would wrap a result in JSON and cut it: images become base64 text, and the next call is lost.
    catalogMode: "direct-only",
    async execute(_id, input, signal) {
      const { callTool, openSession } = await import("./call.ts");
      return callTool(tool, input, openSession(api, importSdk, turn), { signal, claimPages });
    },
  }));
}
