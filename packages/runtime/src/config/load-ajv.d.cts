import type { Ajv, Format } from 'ajv';

declare function loadAjv(): { Ajv: typeof Ajv; formats: Record<string, Format> };
export = loadAjv;
