import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.GRAIL_TEST_SEED ?? 1) });
