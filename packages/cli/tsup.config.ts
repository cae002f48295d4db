import { createRequire } from 'node:module';
import { defineConfig, type Options } from 'tsup';

type Plugin = NonNullable<Options['esbuildPlugins']>[number];

/** yargs imports these eagerly, yet only help text needs them, and they take longer to load than Node does. */
const HELP_LAYOUT = ['cliui', 'string-width'];

/** Packages that are needed rarely but synchronously. Each gets a CommonJS bundle, which `require` loads on use. */
const DEFERRED = {
  ajv: resolveFrom('@grail/runtime', 'ajv'),
  ...Object.fromEntries(HELP_LAYOUT.map((name) => [name, resolveFrom('yargs', name)])),
};

const defer: Plugin = {
  name: 'defer',
  setup(build) {
    build.onResolve({ filter: /^(ajv|cliui|string-width)$/ }, ({ path, kind }) => {
      if (kind === 'require-call') return { path: `./${path}.cjs`, external: true };
      return HELP_LAYOUT.includes(path) ? { path, namespace: 'deferred' } : undefined;
    });
    build.onLoad({ filter: /./, namespace: 'deferred' }, ({ path }) => ({
      contents: `export default (...args) => require('${path}').default(...args);`,
    }));
  },
};

const shared: Options = { target: 'node20', silent: true, removeNodeProtocol: false, minifyWhitespace: true };

export default defineConfig([
  { ...shared, entry: DEFERRED, format: 'cjs' },
  {
    ...shared,
    entry: ['src/bin.ts'],
    format: 'esm',
    splitting: true,
    clean: ['!*.cjs'],
    esbuildPlugins: [defer],
    // Bundled CommonJS packages require Node's own modules.
    banner: {
      js: "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);",
    },
    esbuildOptions(options) {
      // jsonc-parser's `main` is a UMD file whose requires no bundler can follow.
      options.mainFields = ['module', 'main'];
    },
  },
]);

function resolveFrom(dependent: string, name: string): string {
  return createRequire(createRequire(import.meta.url).resolve(dependent)).resolve(name);
}
