import type { View } from "../scene/view.ts";

/** The part of a view that a method needs if it treats every scene alike. */
export type Picture = Pick<View, "image" | "valid">;

export function pictureOf({ image, valid }: View): Picture {
  return { image, valid };
}
