import fs from 'node:fs/promises';

const reservations = new URL('../reservations/', import.meta.url);

// A recover handler gets only the ids, so the reservation is filed under the invocation's.
export async function reserve({ sku }, { invocationId }) {
  await fs.mkdir(reservations, { recursive: true });
  await fs.writeFile(new URL(invocationId, reservations), sku);
  return { reservationId: invocationId };
}

export async function release({ invocationId }) {
  await fs.rm(new URL(invocationId, reservations), { force: true });
  return { result: 'SUCCESS' };
}
