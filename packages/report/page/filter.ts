import { byId } from "./dom.ts";
import { type Frame, type Row, rowsOf } from "./frames.ts";

export interface Selection {
  frames: Frame[];
  rows: Row[];
  problems: Frame[];
}

/** What the filter bar lets through. A frame stays when one of its targets does. */
export function select(all: Frame[]): Selection {
  const field = (id: string): string => byId<HTMLInputElement>(id).value;
  const words = field("search").toLowerCase().split(/\s+/).filter(Boolean);
  const [kind, leastArea, leastDelta] = [field("kind"), Number(field("least-area")), Number(field("least-delta"))];
  const matches = ({ title, time, cause, status }: Frame, label = ""): boolean =>
    words.every((word) =>
      [title, time, cause, cause && status, label].some((text) => text?.toLowerCase().includes(word)),
    );
  const passes = ({ frame, target }: Row): boolean =>
    ["all", "any", target.polarity].includes(kind) &&
    target.area >= leastArea &&
    Math.abs(target.delta) >= leastDelta &&
    matches(frame, target.label);
  const wantsEmpty = kind === "none" || (kind === "all" && leastArea === 0 && leastDelta === 0);

  const selection: Selection = { frames: [], rows: [], problems: [] };
  for (const frame of all) {
    const rows = rowsOf(frame).filter(passes);
    selection.rows.push(...rows);
    if (rows.length > 0 || (frame.status === "empty" && wantsEmpty && matches(frame))) selection.frames.push(frame);
    if (!frame.grid && matches(frame)) selection.problems.push(frame);
  }
  selection.problems.sort((a, b) => Number(b.status === "failed") - Number(a.status === "failed"));
  return selection;
}
