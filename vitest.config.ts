import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{lib,cli,action,workers,components,corpus,bench,scripts}/**/*.test.ts"],
    // Files share their modules, so the engine is loaded and warmed once a core. No test may mock a module.
    isolate: false,
    maxWorkers: "100%",
    restoreMocks: true,
    unstubGlobals: true,
    // Only a guard against hangs: speed is measured in `bench`.
    testTimeout: 180_000,
    hookTimeout: 300_000,
  },
});
