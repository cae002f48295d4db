export type Label = 'refund' | 'delivery' | 'other';

export interface Ticket {
  text: string;
}
