export { otsu as mrmkl } from "../otsu.ts"; // TODO: not written yet
