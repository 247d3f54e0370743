// Prints the Markdown table of docs/methods.md, the mean IoU of every method on every set: scores.ts <data folder>
import { join } from "node:path";
import { METHOD_NAMES } from "../packages/core/methods/index.ts";
import type { Scene } from "../packages/core/scene/view.ts";
import { evaluate } from "../packages/library/evaluate.ts";

const SETS: { title: string; folder: string; scene: Scene; noise?: number }[] = [
  { title: "1 s", folder: "traces/traces-001s", scene: "trace" },
  { title: "60 s", folder: "traces/traces-060s", scene: "trace" },
  { title: "120 s", folder: "traces/traces-120s", scene: "trace" },
  { title: "240 s", folder: "traces/traces-240s", scene: "trace" },
  { title: "awkward", folder: "traces/traces-awkward", scene: "trace" },
  { title: "empty", folder: "traces/empty", scene: "trace" },
  { title: "people", folder: "real/people", scene: "object" },
  { title: "noisy people", folder: "real/people", scene: "object", noise: 20 },
  { title: "salient", folder: "real/salient", scene: "object" },
  { title: "spots", folder: "real/spots", scene: "spot" },
];

const [data] = process.argv.slice(2);
if (!data) throw new Error("Name the folder that holds traces/ and real/.");

const columns: string[][] = [["Method", "---", ...METHOD_NAMES.map((name) => `\`${name}\``)]];
for (const { title, folder, scene, noise } of SETS) {
  const { scores, problems } = await evaluate(join(data, folder), {
    methods: METHOD_NAMES,
    settings: { scene },
    noise,
  });
  if (problems.length > 0) throw problems[0];
  const figures = scores.map(({ iou }) => iou.toFixed(3));
  const best = Math.max(...figures.map(Number));
  const stands = (figure: string): boolean => Number(figure) === best && figures.some((other) => other !== figure);
  columns.push([title, "---", ...figures.map((figure) => (stands(figure) ? `**${figure}**` : figure))]);
}
for (const row of columns[0].keys()) console.log(`| ${columns.map((column) => column[row]).join(" | ")} |`);
