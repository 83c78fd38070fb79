// The provider suite against llama.cpp, apart from `npm test` because it takes minutes. docs/models.md has the command.
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/models/llama-cpp/suite.js"],
    globalSetup: ["test/models/llama-cpp/server.js"],
    testTimeout: 600_000,
  },
});
