import type { SharedBindingFields } from '@grail/model';

export interface Program {
  command: string;
  args?: string[];
}

export interface StdioConfig extends SharedBindingFields, Program {
  interactive?: boolean;
  recover?: Program;
}
