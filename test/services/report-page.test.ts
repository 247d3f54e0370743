import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../support/browser.ts";
import { heatmask, scratchFolder } from "../support/cli.ts";
import { editResult, extractedFrames, FORMULA_NAME, MARKUP_NAME } from "../support/results.ts";

const folder = mkdtempSync(join(tmpdir(), "heatmask-"));
let browser;
let results;

beforeAll(async () => {
  ({ results } = await extractedFrames(folder));
  editResult(results, FORMULA_NAME, (result) => {
    result.frame.unit = "celsius";
    result.diagnostics = {
      fits: [
        { blur: 1, misfit: 0.01 },
        { blur: 3.25, misfit: 0.02 },
      ],
    };
    Object.assign(result.targets[0], { label: "</script><b>hand", polarity: "cold" });
  });
  await heatmask("report", results);
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Opens a report, and fails the test if the page logs an error, opens a prompt or asks for any other file. */
async function open(place = results, width = 1280) {
  const page = await browser.newPage({ viewport: { width, height: 800 }, offline: true });
  const address = pathToFileURL(join(place, "index.html")).href;
  const trouble: string[] = [];
  for (const event of ["pageerror", "console", "dialog"]) page.on(event, () => trouble.push(event));
  page.on("request", (request) => request.url() !== address && trouble.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(trouble).toEqual([]);
  });
  await page.goto(address);
  return page;
}

const texts = (page, selector) => page.locator(selector).allTextContents();

async function column(page, title) {
  const at = (await texts(page, "#heads th")).indexOf(title);
  return texts(page, `#targets td:nth-child(${at + 1})`);
}

test("the page shows pictures, colour bars, targets and failures, with names as text", async () => {
  const page = await open();
  expect(await texts(page, "#totals a")).toEqual(["4frames", "5targets", "1empty", "1failed", "0skipped"]);
  expect(await texts(page, ".card strong")).toEqual([MARKUP_NAME, FORMULA_NAME, "site/flat.png", "site/ring.png"]);
  const widths = await page.$$eval("img", (images) =>
    Promise.all(images.map((image) => image.decode().then(() => image.naturalWidth))),
  );
  expect(widths).toEqual([80, 80, 80, 80]);
  expect((await texts(page, ".colour-bar")).slice(0, 2)).toEqual(["2,0003,000 counts", "2,000.003,000.00 °C"]);
  expect(await column(page, "Label")).toEqual(["", "</script><b>hand", "", "", ""]);
  expect(await column(page, "Blur")).toEqual(["", "3.25", "", "", ""]);
  expect(await texts(page, "#heads th")).not.toContain("Real area");
  expect(await texts(page, "#problems li")).toEqual([expect.stringMatching(/^failedbroken\.png.{20}/)]);
});

test("outlines lie on their targets, and the toggle hides them", async () => {
  const page = await open();
  const card = page.locator(".card").nth(1);
  const box = await card
    .locator(".outline")
    .evaluate((outline) => ["x", "y", "width", "height"].map((key) => outline.getBBox()[key]));
  expect(box).toEqual([0, 0, 10, 10]);
  expect(await card.locator("svg").boundingBox()).toEqual(await card.locator("img").boundingBox());
  expect(await page.locator(".outline:visible").count()).toBe(5);
  await page.uncheck("#outlines");
  expect(await page.locator(".outline:visible").count()).toBe(0);
});

test("the table sorts by number in both directions, and the filters narrow every list", async () => {
  const page = await open();
  const heading = page.getByRole("button", { name: /^Area/ });
  await heading.click();
  expect(await column(page, "Area")).toEqual(["45", "100", "193", "360", "808"]);
  await heading.click();
  await page.fill("#least-area", "150");
  expect(await column(page, "Area")).toEqual(["808", "360", "193"]);
  await page.fill("#search", "RING");
  expect(await texts(page, ".card strong")).toEqual(["site/ring.png"]);
  expect(await texts(page, "#problems li")).toEqual([]);
  await page.fill("#search", "");
  await page.fill("#least-area", "");
  await page.selectOption("#kind", "cold");
  expect(await column(page, "File")).toEqual([FORMULA_NAME]);
  await page.selectOption("#kind", "none");
  expect(await texts(page, ".card strong")).toEqual(["site/flat.png"]);
});

test("a frame opens with its facts and a working link, and the arrow keys step through the frames", async () => {
  const page = await open();
  await page.locator(".card").first().click();
  const link = await page.getByRole("link", { name: "JSON", exact: true }).evaluate((anchor) => anchor.href);
  expect(JSON.parse(readFileSync(new URL(link), "utf8")).source.name).toBe(MARKUP_NAME);
  await page.keyboard.press("ArrowRight");
  expect(await page.textContent("#detail-title")).toBe(FORMULA_NAME);
  expect(await page.textContent("#detail dl")).toContain("Fitted blur3.25 pxMisfit0.02");
  await page.keyboard.press("Escape");
  expect(await page.isVisible("#detail")).toBe(false);
});

test("at a phone's width nothing but the tables scrolls sideways", async () => {
  const page = await open(results, 360);
  await page.locator(".card").first().click();
  const overflows = await page.$$eval("html, dialog", (all) => all.map((each) => each.scrollWidth - each.clientWidth));
  expect(overflows).toEqual([0, 0]);
});

test("with 10,000 frames only one page of each list is drawn, and the last can be reached", async () => {
  const many = scratchFolder();
  const { files: _, ...result } = JSON.parse(readFileSync(join(results, `${FORMULA_NAME}.json`), "utf8"));
  for (let i = 10_000; i < 20_000; i++) {
    writeFileSync(join(many, `${i}.png.json`), JSON.stringify({ ...result, source: { name: `${i}.png` } }));
  }
  await heatmask("report", many);
  const page = await open(many);
  expect(await page.locator("main *").count()).toBeLessThan(2000);
  await page.locator("#targets").getByLabel("Last page").click();
  expect((await column(page, "File")).at(-1)).toBe("19999.png");
  expect(await page.textContent("#targets .pager span")).toBe("9,951–10,000 of 10,000");
  await page.fill("#search", "12345");
  expect(await texts(page, ".card strong")).toEqual(["12345.png"]);
});
