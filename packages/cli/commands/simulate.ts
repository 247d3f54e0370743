import { type Command, InvalidArgumentError } from "commander";
import { SHAPES, SITUATIONS } from "../../core/simulate/index.ts";
import { type SimulateOptions, simulateSet } from "../../library/simulate.ts";
import { wholeNumber } from "../options.ts";
import { plural, say } from "../terminal.ts";

interface Options extends SimulateOptions {
  out: string;
  size?: { width: number; height: number };
}

const words = (text: string): string[] => text.split(",").map((word) => word.trim());

function frameSize(text: string): Options["size"] {
  const [, width, height] = /^(\d+)[x×](\d+)$/i.exec(text) ?? [];
  if (!width) throw new InvalidArgumentError("It must look like 640x512.");
  return { width: Number(width), height: Number(height) };
}

export function define(command: Command): void {
  command
    .description("Simulate heat traces on a conducting surface: images/NAME.png beside the true masks/NAME.png.")
    .requiredOption("--out <folder>", "where to write the set")
    .option("--count <n>", "frames; by default one for each shape, age and situation", wholeNumber)
    .option("--shapes <list>", `of ${SHAPES.join(", ")}; the first four by default`, words)
    .option("--ages <list>", "seconds since the touch; 1,60,120,240 by default", (text) => words(text).map(Number))
    .option("--situations <list>", `of ${SITUATIONS.join(", ")}; plain by default`, words)
    .option("--cold <share>", "the share of cold traces; 0.125 by default", Number)
    .option("--size <WxH>", "320x240 by default", frameSize)
    .option("--seed <n>", "another seed gives another set; 0 by default", Number)
    .addHelpText("after", "\nFrames are 16-bit PNG in hundredths of a kelvin.")
    .action(async ({ out, size, ...options }: Options) => {
      const names = await simulateSet(out, { ...options, ...size });
      say(`${plural(names.length, "frame")} with true masks written to ${out}`);
    });
}
