const FRAME_EXTENSION = /\.(png|jpe?g|tiff?|bmp|pgm|npy|csv|tsv|txt|fff|seq|csq|irg)$/i;

/** Whether a file found in a folder is worth opening. */
export function hasFrameExtension(name: string): boolean {
  return FRAME_EXTENSION.test(name);
}
