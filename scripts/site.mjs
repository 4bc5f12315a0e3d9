// Builds the playground into the package, for `korokoro serve`.
import { build } from 'vite';

// With the NODE_ENV of a test runner, Vite would build for development.
process.env.NODE_ENV = 'production';
await build({ logLevel: 'error', build: { outDir: 'dist/playground', license: { fileName: 'LICENSES.md' } } });
