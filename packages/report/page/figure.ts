import type { PagePicture } from "./data.ts";
import { type Child, html, svg } from "./dom.ts";
import { reading, unitOf } from "./format.ts";
import type { Frame } from "./frames.ts";

const STAND_INS = { overlay: "Source not found: showing the overlay", mask: "Source not found: showing the mask" };

/** A target's number, and a cross on its extreme pixel. `size` is that of the lettering, in the frame's pixels. */
function annotation({ top, extreme }: PagePicture["marks"][0], number: number, size: number): Child[] {
  const arm = size / 3;
  const cross = `M${extreme[0] + 0.5 - arm} ${extreme[1] + 0.5}h${2 * arm}m${-arm} ${-arm}v${2 * arm}`;
  const lettering = { x: Math.max(top[0] - size, arm), y: Math.max(top[1] - arm, size), "font-size": size };
  return [
    svg("path", { class: "halo", d: cross }),
    svg("path", { d: cross }),
    svg("text", { ...lettering, "stroke-width": size / 5 }, `${number}`),
  ];
}

function colourBar(frame: Frame, { thumbnail }: PagePicture): HTMLElement {
  if (!thumbnail?.range) {
    const note = thumbnail && thumbnail.from !== "source" ? STAND_INS[thumbnail.from] : "No picture was found";
    return html("span", { class: "stand-in" }, note);
  }
  const [low, high] = thumbnail.range.map((value) => reading(value, frame));
  return html("span", { class: "colour-bar" }, low, html("i"), `${high} ${unitOf(frame)}`);
}

/** A frame's picture with its outlines, and its colour bar below. */
export function figure(frame: Frame, picture: PagePicture, annotated = false): Child[] {
  const { width, height } = frame.grid ?? { width: 1, height: 1 };
  const outlines = picture.marks.map((mark, index) =>
    svg(
      "g",
      { class: `outline ${frame.targets[index].polarity}`, "data-target": index + 1 },
      svg("path", { class: "halo", d: mark.path }),
      svg("path", { d: mark.path }),
      ...(annotated ? annotation(mark, index + 1, Math.max(width, height) / 32) : []),
    ),
  );
  const drawing = svg("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, ...outlines);
  const image = picture.thumbnail && html("img", { src: picture.thumbnail.url, alt: "" });
  return [html("span", { class: "figure" }, image, drawing), colourBar(frame, picture)];
}
