import type { Image } from "../image/image.ts";
import { type Judgement, judgeObjects } from "./judge-objects.ts";
import { scaleToUnit } from "./scale.ts";
import type { Polarity, View } from "./view.ts";

/** A scene of objects or spots. It is not levelled: a large object would be taken for the surface. */
export function viewObjects(
  filled: Image,
  wantedScene: "object" | "spot" | "auto",
  wanted: Polarity | "auto",
  valid?: Uint8Array,
): View & Pick<Judgement, "isFeatureless"> {
  const assumed = wanted === "auto" ? "warm" : wanted;
  const upright = scaleToUnit(filled, assumed);
  const { scene, overturn, isFeatureless } = judgeObjects({ ...upright, valid }, wantedScene, wanted === "auto");
  const { image, span } = overturn ? scaleToUnit(filled, "cold") : upright;
  return { scene, image, polarity: overturn ? "cold" : assumed, span, floor: 0, isFeatureless };
}
