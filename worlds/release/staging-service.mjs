// Stands in for a staging site, where each commit is ready at the third time of asking.
import { createServer } from 'node:http';

const polls = new Map();

const server = createServer(({ url }, response) => {
  polls.set(url, (polls.get(url) ?? 0) + 1);
  const status = polls.get(url) < 3 ? 'starting' : 'ready';
  response.setHeader('content-type', 'application/json').end(JSON.stringify({ status }));
});
server.listen(Number(process.env.PORT ?? 4720), '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);
