import { json } from 'node:stream/consumers';

const { postcode, paymentId } = await json(process.stdin);

if (/^\d{5}$/.test(postcode)) {
  console.log(JSON.stringify({ label: `${postcode}/${paymentId}` }));
} else {
  console.error(`The carrier does not deliver to "${postcode}"`);
  process.exitCode = 1;
}
