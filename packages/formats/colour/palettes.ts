import type { PaletteName } from "../settings.ts";
import { Palette, type Rgb } from "./palette.ts";

/**
 * Knots as `position:rrggbb` from cold to hot, with straight lines between them. FLIR's two come in video range and in
 * full range. `spectrum` is the order of hues that other makers call rainbow.
 */
const KNOTS: Record<PaletteName, string[]> = {
  iron: [
    `0:001118 11:020455 23:300084 41:6a00a4 55:8f02a8 67:ab0d9e 84:cc2481 98:e03a60 124:fb6c23 147:ff9800 168:ffc100
     182:ffd819 197:ffed4f 204:fef574 212:fafda8 223:f4ffff`,
    `0:001f25 7:031749 14:1d1167 24:3d0b86 33:560997 44:730aa2 57:9112a1 80:bc2886 121:e86632 143:f28c10 162:f4ac08
     177:f3c317 195:efda49 204:eae371 212:e7e99e 223:e1efef`,
  ],
  rainbow: [
    `0:010349 11:000759 21:013185 45:015ed0 61:0178db 76:0d9395 88:58b327 99:96c806 112:d4d702 139:fcb812 153:ff881e
     168:fb213b 179:f81848 205:fe9087 211:ffbfa5 223:ffe7cd`,
    `0:111350 9:101358 21:103a84 43:0e5ec1 59:0e75d1 76:198f91 86:51a738 99:91bd12 112:c7c90e 138:e8b119 153:ed8428
     168:eb2b42 179:e8234e 197:ea6671 211:ecb49d 223:ecd6bf`,
  ],
  spectrum: [
    "0:0000ff 1:00ffff 2:00ff00 3:ffff00 4:ff0000",
    "0:000000 1:0000ff 2:00ffff 3:00ff00 4:ffff00 5:ff0000 6:ffffff",
    "0:000000 1:0000ff 2:008000 3:ffff00 4:ff0000 5:ffffff",
  ],
  jet: [
    "0:000080 32:0000ff 96:00ffff 159:ffff00 223:ff0000 255:800000",
    "0:000080 28:0000ff 32:0000ff 87:00dcfe 96:16ffe1 163:e7ff10 168:f8f500 227:ff1300 232:e80000 255:800000",
  ],
  turbo: [
    `0:30123b 10:3b2f80 22:4451bf 36:4776ee 48:4294ff 60:2fb2f4 74:1ad2d2 85:1ae4b6 98:38f491 112:6dfe62 122:92ff47
     137:bcf534 146:d2e935 158:ebd339 171:fbb838 186:fe9029 206:ed5510 218:dc3b07 237:b21a01 255:7a0403`,
  ],
  hot: ["0:0b0000 93:ff0000 190:ffff00 255:ffffff"],
  inferno: [
    `0:000004 9:040314 26:180c3c 40:2f0a5b 51:420a68 64:57106e 83:751b6e 105:982766 122:b3325a 146:d44842 172:ef6c23
     194:fa9207 209:fcae12 225:f8cd37 244:f1f179 255:fcffa4`,
  ],
  magma: [
    `0:000004 12:06051a 27:160f3b 37:241253 48:36106b 62:4e117b 79:681c81 105:912b81 125:b2357b 149:d8456c 172:f2645c
     192:fc8961 216:feb67c 235:fed89a 255:fcfdbf`,
  ],
  plasma: [
    `0:0d0887 7:20068f 31:4b03a1 65:8004a8 91:a31e9a 110:ba3388 138:d5536f 173:ef7c51 202:fca338 224:fdc527 233:fbd324
     251:f2f227 255:f0f921`,
  ],
  viridis: [
    `0:440154 13:481467 30:472a7a 58:3e4c8a 81:32648e 125:218e8d 153:22a884 174:3bbb75 193:60ca60 215:95d840 233:c5e021
     246:e7e419 255:fde725`,
  ],
};

function parseColour(hex: string): Rgb {
  const [red, green, blue] = Buffer.from(hex.slice(-6), "hex");
  return [red, green, blue];
}

function parseKnots(text: string): Palette {
  const knots = text.split(/\s+/).map((knot) => knot.split(":"));
  return new Palette(
    knots.map(([, hex]) => parseColour(hex)),
    knots.map(([position]) => Number(position)),
  );
}

const built = new Map<PaletteName, Palette[]>();

/** Every variant of a named palette, or the one through these evenly spaced colours. */
export function palettesOf(choice: PaletteName | string[]): Palette[] {
  if (Array.isArray(choice)) return [new Palette(choice.map(parseColour))];
  const palettes = built.get(choice) ?? KNOTS[choice].map(parseKnots);
  built.set(choice, palettes);
  return palettes;
}
