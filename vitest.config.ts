import { defineConfig } from "vitest/config";

// No test may find a real account: dummy keys, a loopback endpoint and no metadata service.
const env = {
  AWS_ACCESS_KEY_ID: "test",
  AWS_SECRET_ACCESS_KEY: "testtest",
  AWS_REGION: "us-east-1",
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_ENDPOINT_URL: process.env.HEATMASK_TEST_S3 ?? "http://127.0.0.1:9",
};

const suite = (name: string, include: string[], testTimeout: number) => ({
  test: { name, include, env, testTimeout, hookTimeout: testTimeout },
});

export default defineConfig({
  test: {
    projects: [
      suite("unit", ["{packages,functions,infra}/**/*.test.ts", "test/*.test.ts"], 60_000),
      suite("data", ["test/data/**/*.test.ts"], 600_000),
      suite("services", ["test/services/**/*.test.ts"], 600_000),
    ],
  },
});
