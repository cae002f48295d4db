import { createJiti } from 'jiti';

// The tests' own throw-away servers, which are written in TypeScript.
const jiti = createJiti(import.meta.url);
export const { startPostgres } = await jiti.import('../../test/support/postgres.ts');
export const { startTemporal } = await jiti.import('../../test/support/temporal.ts');
