// oxlint-disable-next-line typescript/triple-slash-reference -- SST declares its globals this way
/// <reference path="./.sst/platform/config.d.ts" />

export default $config({
  app: () => ({ name: "heatmask", home: "aws", removal: "retain" }),
  async run() {
    const { defineStack } = await import("./infra/aws/stack.ts");
    return defineStack(process.env.HEATMASK_CONFIG ?? "heatmask.json");
  },
});
