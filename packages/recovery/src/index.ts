export { judgeHandler } from './handler.js';
export { type FinishedStep, hasUndo, undoesAfter, undoOrder } from './what-to-undo.js';
