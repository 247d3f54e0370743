export { otsu as regions } from "../otsu.ts"; // TODO: not written yet
