export { type FileConfig, fileBinding } from './binding.js';
