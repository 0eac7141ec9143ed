// Serves the repositories under ROOT through git's own HTTP backend, on loopback, behind a password.
//   node git-http.mjs ROOT PORT
import { spawnSync } from 'node:child_process';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';

const [root, port] = process.argv.slice(2);
const expected = `Basic ${Buffer.from('dev:open-sesame').toString('base64')}`;

http.createServer(async (request, response) => {
  const input = await buffer(request);
  if (request.headers.authorization !== expected) return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
  const [path, query = ''] = request.url.split('?');
  const { stdout } = spawnSync('git', ['http-backend'], {
    input,
    env: {
      PATH: process.env.PATH, GIT_PROJECT_ROOT: root, GIT_HTTP_EXPORT_ALL: '1', REMOTE_USER: 'dev', PATH_INFO: path,
      QUERY_STRING: query, REQUEST_METHOD: request.method, CONTENT_TYPE: request.headers['content-type'] ?? '',
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'] ?? '',
    },
  });
  const split = stdout.indexOf('\r\n\r\n');
  const headers = Object.fromEntries(stdout.subarray(0, split).toString().split('\r\n').map((line) => line.split(': ')));
  response.writeHead(parseInt(headers.Status ?? '200'), headers).end(stdout.subarray(split + 4));
}).listen(port, '127.0.0.1');
