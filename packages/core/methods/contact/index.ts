export { otsu as contact } from "../otsu.ts"; // TODO: not written yet
