import * as z from "zod";

/** The `cloud` group of a settings file. It shapes the deployment, and never a result. */
export const cloudSettings = z.strictObject({});
