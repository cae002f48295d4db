import type { Ajv } from 'ajv';

declare function loadAjv(): typeof Ajv;
export = loadAjv;
