// Builds the playground into site/.
import { buildIfStale } from './stamp.mjs';

// With the NODE_ENV of a test runner, Vite would build for development.
process.env.NODE_ENV = 'production';
await buildIfStale('site', async () => (await import('vite')).build({ logLevel: 'error' }));
