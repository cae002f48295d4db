import { didYouMean, type SharedBindingFields } from '@grail/model';

export interface HttpConfig extends SharedBindingFields {
  method: string;
  url: string;
  contentType?: string;
  parameters?: Record<string, { in: Place; name?: string }>;
  recover?: { method: string; url: string };
}

export type Place = 'path' | 'query' | 'header' | 'body';

export interface Parameter {
  input: string;
  place: Place;
  name: string;
}

export const PLACEHOLDER: RegExp = /\{([^{}/]+)\}/g;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** Without `parameters`, every input is sent: in the query of a GET, else in the body. */
export function parametersOf({ method, parameters }: HttpConfig, inputNames: readonly string[]): Parameter[] {
  if (!parameters)
    return inputNames.map((input) => ({ input, place: method === 'GET' ? 'query' : 'body', name: input }));
  return Object.entries(parameters).map(([input, { in: place, name = input }]) => ({ input, place, name }));
}

export function findMistake(config: HttpConfig, inputNames: readonly string[]): string | undefined {
  const parameters = parametersOf(config, inputNames);
  const shownUrl = withoutUserInfo(config.url);
  for (const { input, place, name } of parameters) {
    if (!inputNames.includes(input)) return `Missing binding input: ${input}.${didYouMean(input, inputNames)}`;
    if (place === 'path' && !config.url.includes(`{${name}}`)) {
      return `Path parameter '${input}' expects placeholder {${name}} in ${shownUrl}`;
    }
    if (place === 'body' && config.method === 'GET') return `A GET has no body to carry '${input}'`;
    if (place === 'header' && !HEADER_NAME.test(name)) return `${JSON.stringify(name)} is not a valid header name`;
  }
  const [path = ''] = config.url.split(/[?#]/, 1);
  for (const [placeholder, name] of path.matchAll(PLACEHOLDER)) {
    const isFilled = parameters.some((parameter) => parameter.place === 'path' && parameter.name === name);
    if (!isFilled) return `No path parameter fills ${placeholder} in ${shownUrl}`;
  }
  return findClash(parameters);
}

export function withoutUserInfo(url: string): string {
  return url.replace(/^([^/]*\/\/)?[^/]*@/, '$1');
}

/** Only a query can hold a name twice. Anywhere else, one of the two values would be lost. */
function findClash(parameters: readonly Parameter[]): string | undefined {
  const inputBySlot = new Map<string, string>();
  for (const { input, place, name } of parameters) {
    const slot = `${place} ${place === 'header' ? name.toLowerCase() : name}`;
    const other = inputBySlot.get(slot);
    if (other !== undefined) return `'${other}' and '${input}' are both sent as ${place} '${name}'`;
    if (place !== 'query') inputBySlot.set(slot, input);
  }
  return undefined;
}
