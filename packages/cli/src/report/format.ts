import { asText, isObject, type Json, type Observation } from '@grail/model';

export function seconds(durationMs: number): string {
  return `${(durationMs / 1000).toFixed(2)} s`;
}

export function milliseconds(durationMs: number): string {
  return `${durationMs.toFixed(2)} ms`;
}

export function outputLines({ outputs }: Observation): string[] {
  return Object.entries(isObject(outputs) ? outputs : {}).map(([name, value]) => `  ${name}: ${asText(value as Json)}`);
}
