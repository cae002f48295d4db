import { GrailError, isObject, messageOf, toJson } from '@grail/model';

/** A JSON copy of an object that a caller passed, so that neither side sees the other's changes. */
export function copyArgument<T extends object>(name: string, value: T): T {
  if (!isObject(value)) throw new GrailError('INVALID_ARGUMENT', `${name} must be a plain object.`);
  try {
    return toJson(value) as T;
  } catch (cause) {
    throw new GrailError('INVALID_ARGUMENT', `${name} must be a plain object of JSON values: ${messageOf(cause)}.`, {
      cause,
    });
  }
}

export function checkArgument(holds: boolean, message: string): void {
  if (!holds) throw new GrailError('INVALID_ARGUMENT', message);
}
