import { defineConfig, type Options } from 'tsup';

type Plugin = NonNullable<Options['esbuildPlugins']>[number];

/** yargs imports these eagerly, yet only help text needs them, and they take longer to load than Node does. */
const deferHelpLayout: Plugin = {
  name: 'defer-help-layout',
  setup(build) {
    build.onResolve({ filter: /^(cliui|string-width)$/ }, ({ path, importer, resolveDir }) =>
      importer.endsWith('esm.mjs') ? { path, namespace: 'deferred', pluginData: resolveDir } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'deferred' }, ({ path, pluginData }) => ({
      contents: `export default (...args) => require('${path}').default(...args);`,
      resolveDir: pluginData,
    }));
  },
};

export default defineConfig({
  entry: ['src/bin.ts'],
  format: 'esm',
  target: 'node20',
  splitting: true,
  clean: true,
  silent: true,
  removeNodeProtocol: false,
  esbuildPlugins: [deferHelpLayout],
  // Bundled CommonJS packages require Node's own modules.
  banner: {
    js: "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);",
  },
  esbuildOptions(options) {
    // jsonc-parser's `main` is a UMD file whose requires no bundler can follow.
    options.mainFields = ['module', 'main'];
  },
});
