/** From low to high, in even steps. It grows steadily lighter and holds no green, blue-green or grey. */
export const PALETTE = [
  [6, 5, 24],
  [42, 13, 88],
  [98, 20, 118],
  [152, 36, 108],
  [203, 64, 76],
  [236, 108, 38],
  [250, 162, 24],
  [250, 214, 76],
  [255, 252, 204],
];

export const OUTLINE_COLOURS = { warm: [40, 255, 150], cold: [0, 190, 255] };
