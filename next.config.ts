import type { NextConfig } from "next";

/** Without it every address is relative, so the same files work under any path that ends in a slash. */
const basePath = process.env.TFSIFT_BASE_PATH?.replace(/\/+$/, "");

const config: NextConfig = {
  output: "export",
  ...(basePath ? { basePath } : { assetPrefix: "." }),
  env: {
    TFSIFT_ROOT: `${basePath || "."}/`,
    TFSIFT_ENGINE: process.env.TFSIFT_ENGINE,
  },
  // `npm test` checks the types of the whole tree.
  typescript: { ignoreBuildErrors: true },
};

export default config;
