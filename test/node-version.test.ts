import { afterEach, describe, expect, it, vi } from "vitest";
import { extractForHost } from "../src/hosts/openclaw/extractor.ts";
import { register } from "../src/hosts/openclaw/tools/plugin.ts";
import { makeFolder, runCli } from "./fixtures/cli.ts";

const REFUSAL = "Pagewise needs Node 26 or later, and this is 24.16.0.";

describe("where Node reports an older version", () => {
  const reportOldVersion = () => vi.spyOn(process, "versions", "get").mockReturnValue({ node: "24.16.0" });
  afterEach(() => vi.restoreAllMocks());

  it("the extractor throws, so that the host's own takes over", async () => {
    reportOldVersion();
    await expect(extractForHost({ buffer: Buffer.alloc(0) })).rejects.toThrow(REFUSAL);
  });

  it("the tools are not offered", () => {
    reportOldVersion();
    const api = { registerTool: vi.fn(), registerService: vi.fn() };
    expect(() => register(api, {})).toThrow(REFUSAL);
    expect(api.registerTool).not.toHaveBeenCalled();
  });

  it("a command names the version that it needs", async () => {
    using folder = makeFolder({ "old.cjs": 'Object.defineProperty(process.versions, "node", { value: "24.16.0" });' });
    const { stderr, code } = await runCli(folder, ["read", "a.pdf"], { env: { NODE_OPTIONS: "--require ./old.cjs" } });
    expect(stderr).toContain(REFUSAL);
    expect(code).toBe(1);
  });
});
