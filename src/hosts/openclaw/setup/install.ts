import { tmpdir } from "node:os";
import { join } from "node:path";
import { PagewiseError } from "../../../core/errors.ts";
import { EXTRACTOR_ID, TOOLS_ID } from "../names.ts";
import { examine, type Report } from "./doctor.ts";
import { checkWritable, makeScratch, placeExtractor, writeFolder } from "./folders.ts";
import { PACKAGE_DIR, writeExtractorForwarder, writeToolsForwarder } from "./forwarders.ts";
import { type Host, isTooOld, runHost, SUPPORTED } from "./host.ts";
import { proveExtractor } from "./sample.ts";
import { findPlugin, type HostState, readState, refreshRegistry, setAllowList } from "./state.ts";
import { removePlugins } from "./uninstall.ts";

/** Where npx, `pnpm dlx`, `yarn dlx` and bunx unpack a package for one run. */
const TEMPORARY_CACHE = /[\\/](_npx|dlx|dlx-\d+|bunx-[^\\/]+)[\\/]/;

/** Installs both plugins, or refreshes them. A failure takes back what this run added. */
export async function install(host: Host, onStep: (step: string) => void): Promise<Report> {
  checkSupported(host);
  await checkWritable(host);
  const before = await readState(host);

  onStep("Writing the extractor's folder, and trying it on a sample PDF");
  await placeExtractor(host, writeExtractorForwarder(), proveExtractor);
  try {
    onStep(`Installing ${TOOLS_ID}`);
    await clearUninstallMarks(host, before);
    await allowPlugins(host, before);
    await installTools(host);
    onStep("Refreshing the plugin registry");
    await refreshRegistry(host);
  } catch (error) {
    const added = [
      ...(before.hasFolder ? [] : [EXTRACTOR_ID]),
      ...(findPlugin(before.plugins, TOOLS_ID) ? [] : [TOOLS_ID]),
    ];
    // The first failure is the one to report, and it may well stop the host's CLI a second time.
    await removePlugins(host, added).catch(() => {});
    throw error;
  }
  return examine(host);
}

function checkSupported(host: Host): void {
  if (isTooOld(host)) {
    throw new PagewiseError(
      "host",
      `OpenClaw ${host.version} is too old: Pagewise needs version ${SUPPORTED.oldest} or later. Run \`openclaw update\`.`,
    );
  }
  if (TEMPORARY_CACHE.test(PACKAGE_DIR)) {
    throw new PagewiseError(
      "host",
      `Pagewise is running from a temporary npx cache (${PACKAGE_DIR}), and OpenClaw would lose it when that is ` +
        "cleared. Install the package for good, with `npm install -g` and its tarball, then run `pagewise install`.",
    );
  }
}

/**
 * The host's own `plugins uninstall` leaves `enabled: false` behind, which would keep a new install switched off.
 * Tools that are there and switched off are the user's choice, and stay off.
 */
async function clearUninstallMarks(host: Host, { policy, plugins }: HostState): Promise<void> {
  for (const id of findPlugin(plugins, TOOLS_ID) ? [EXTRACTOR_ID] : [EXTRACTOR_ID, TOOLS_ID]) {
    if (policy.entries?.[id]?.enabled === false) await runHost(host, "config", "unset", `plugins.entries.${id}`);
  }
}

/** An empty list allows every plugin, and so stays empty. */
async function allowPlugins(host: Host, { policy: { allow = [] } }: HostState): Promise<void> {
  const missing = [EXTRACTOR_ID, TOOLS_ID].filter((id) => !allow.includes(id));
  if (allow.length > 0 && missing.length > 0) await setAllowList(host, [...allow, ...missing]);
}

async function installTools(host: Host): Promise<void> {
  await using scratch = await makeScratch(tmpdir());
  const source = await writeFolder(join(scratch.path, TOOLS_ID), writeToolsForwarder(host.dir));
  await runHost(host, "plugins", "install", source, "--force", "--accept-capabilities");
}
