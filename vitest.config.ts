import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{lib,cli,workers,components,corpus,bench,scripts}/**/*.test.ts"],
    // Only a guard against hangs: speed is measured in `bench`.
    testTimeout: 180_000,
    hookTimeout: 300_000,
  },
});
