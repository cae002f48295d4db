import { createJiti } from 'jiti';

// The tests' own throw-away server, which is written in TypeScript.
const jiti = createJiti(import.meta.url);
export const { startPostgres } = await jiti.import('../../test/support/postgres.ts');
