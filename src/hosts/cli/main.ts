#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { messageOf, PagewiseError } from "../../core/errors.ts";
import { checkNodeVersion } from "../../core/node-version.ts";
import { detailOf } from "../../models/failure.ts";
import { warn } from "../local/terminal.ts";
import { addInfoCommand } from "./commands/info.ts";
import { addInspectCommand } from "./commands/inspect.ts";
import { addMcpCommand } from "./commands/mcp.ts";
import { addOpenClawCommands } from "./commands/openclaw.ts";
import { addReadCommand } from "./commands/read.ts";
import { addSearchCommands } from "./commands/search.ts";
import { addViewCommand } from "./commands/view.ts";

const EXIT = { failed: 1, usage: 2, interrupted: 130 };

/** Each declares its arguments and imports its work only when it runs, which keeps `--help` quick. */
const COMMANDS: ((program: Command) => void)[] = [
  // In the order of the help text.
  addReadCommand,
  addInfoCommand,
  addViewCommand,
  addInspectCommand,
  addSearchCommands,
  addMcpCommand,
  addOpenClawCommands,
];

// A reader that has had enough, such as `head`, is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit();
  warn(`Cannot write the output: ${error.message}.`);
  process.exit(EXIT.failed);
});
process.stderr.on("error", () => {});
// Nothing needs winding down: requests end with the process, and the store survives a kill.
process.once("SIGINT", () => {
  if (process.stderr.isTTY) process.stderr.write("\n");
  process.exit(EXIT.interrupted);
});

let verbose = false;
const program = new Command("pagewise")
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError("Add --help for usage.")
  .exitOverride()
  .hook("preAction", (_program, command) => {
    verbose = command.opts().verbose === true;
    checkNodeVersion();
  });
for (const addCommand of COMMANDS) addCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode && EXIT.usage;
  } else {
    warn(verbose ? detailOf(error) : messageOf(error));
    process.exitCode = error instanceof PagewiseError && error.code === "bad-argument" ? EXIT.usage : EXIT.failed;
  }
}
