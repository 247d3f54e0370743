// Times a query against a gallery, and measures how often a shape of no class is called unknown.
//   node scripts/run.mjs bench/shapes.ts <gallery>
import { classifyShape, type Example, nameTarget, UNKNOWN } from "../packages/core/shapes/classify.ts";
import { findShapes } from "../packages/core/shapes/find.ts";
import { readFrame } from "../packages/library/read.ts";
import { describeGallery } from "../packages/pipeline/gallery/examples.ts";
import { listGallery } from "../packages/pipeline/gallery/listing.ts";
import { frameSettings } from "../packages/pipeline/settings.ts";

const QUERIES = 300;
const [place] = process.argv.slice(2);
const settings = frameSettings.parse({});
const gallery = await describeGallery(await listGallery(place), settings);
const queries = gallery.filter((_, i) => i % Math.ceil(gallery.length / QUERIES) === 0);

const runs: (() => unknown)[] = [];
for (const query of queries) {
  const { frame } = await readFrame(`${place}/${query.file}`, settings.input);
  const [group] = findShapes(frame, settings);
  const others = gallery.filter((other) => other !== query);
  runs.push(() => nameTarget(group, frame.width, others, settings.shapes));
}
for (const run of runs) run();
const start = process.cpuUsage();
for (const run of runs) run();
const { user, system } = process.cpuUsage(start);
const each = (user + system) / 1000 / runs.length;
console.log(`From a target's pixels to its label among ${gallery.length - 1} shapes: ${each.toFixed(2)} ms of CPU`);

const labels = [...new Set(gallery.map(({ label }) => label))];
for (const count of [2, 5, labels.length - 1]) {
  const strangers = (query: Example): Example[] => {
    const own = labels.indexOf(query.label);
    const chosen = [...labels.slice(own + 1), ...labels.slice(0, own)].slice(0, count);
    return gallery.filter(({ label }) => chosen.includes(label));
  };
  const unknown = gallery.filter((query) => classifyShape(query, strangers(query), settings.shapes).label === UNKNOWN);
  console.log(`Against ${count} other classes, unknown: ${(unknown.length / gallery.length).toFixed(2)}`);
}
