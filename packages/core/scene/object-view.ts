import type { Image } from "../image/image.ts";
import { scaleToUnit } from "./scale.ts";
import type { Polarity, View } from "./view.ts";

/** A scene of objects or spots. It is not levelled: a large object would be taken for the surface. */
export function viewObjects(filled: Image, scene: "object" | "spot" | "auto", wanted: Polarity | "auto"): View {
  const polarity = wanted === "auto" ? "warm" : wanted;
  const { image, span } = scaleToUnit(filled, polarity);
  return { scene: scene === "auto" ? "object" : scene, image, polarity, span, floor: 0 };
}
