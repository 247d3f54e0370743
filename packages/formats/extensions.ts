const IMAGE_EXTENSION = /\.(png|jpe?g|rjpe?g|tiff?|bmp|pgm|npy|fff|seq|csq|irg)$/i;
const TEXT_EXTENSION = /\.(csv|tsv|txt|asc)$/i;

/** Whether a file found in a folder is worth opening. */
export function hasFrameExtension(name: string): boolean {
  return IMAGE_EXTENSION.test(name) || TEXT_EXTENSION.test(name);
}

/** Whether the name allows that the file was never meant to be an image, as with `README.txt`. */
export function hasOtherExtension(name: string): boolean {
  return /\.\w+$/.test(name) && !IMAGE_EXTENSION.test(name);
}
