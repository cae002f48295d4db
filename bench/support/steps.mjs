export function nothing(_inputs, ids) {
  globalThis.onStep?.(ids);
  return { ok: true };
}

export function echo(inputs) {
  return inputs;
}

export function fail() {
  throw new Error('Refused');
}
