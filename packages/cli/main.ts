#!/usr/bin/env node
import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { runProgram } from "./terminal.ts";

const COMMANDS = {
  extract: "find the targets in frames, and write masks and JSON",
  inspect: "show what a camera file holds",
  report: "make an HTML page, a CSV table and COCO JSON from results",
  edges: "write edge maps, one pixel wide",
  classify: "name shapes by a gallery of examples",
  evaluate: "score methods on a labelled set",
  methods: "list the methods and every setting",
  simulate: "make a labelled set of heat traces",
  bulk: "drive the deployed bulk machine",
};

const program = new Command("heatmask")
  .description("Extract blurred targets from infrared images: heat traces, people, objects and hot spots.")
  .version(manifest.version)
  .exitOverride()
  .addHelpText("after", "\nStart with:\n  heatmask extract <folder> --out results --overlay");

for (const [name, summary] of Object.entries(COMMANDS)) {
  const command = program.command(name).summary(summary);
  // Only the command that is asked for is loaded, to start up faster.
  if (process.argv.slice(2, 4).includes(name)) {
    const module: { define(command: Command): void } = await import(`./commands/${name}.ts`);
    module.define(command);
  }
}

await runProgram(program);
