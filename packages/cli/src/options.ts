import type { Option } from './command.js';

export const config = {
  description: "The directory that holds the world's four documents",
  requires: 'a directory',
  default: './config',
} as const satisfies Option;
