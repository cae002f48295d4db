import type { Child } from './dom.js';

export interface View {
  title: string;
  nodes: Child[];
  /** Brings the nodes up to date. Calls never overlap. */
  refresh(): Promise<void>;
}
