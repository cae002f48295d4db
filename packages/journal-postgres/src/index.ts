export { createPostgresStore } from './store.js';
