// Opens a page written by `crib view` in Chromium, uses it by keyboard, and prints what it showed as JSON.
//   node view.mjs PAGE QUERY [FOLDER FOR SCREENSHOTS]
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const [file, query, shots] = process.argv.slice(2);
const executablePath = execFileSync('sh', ['-c', 'command -v chromium || command -v chromium-browser']).toString().trim();
const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
const page = await browser.newPage({ viewport: { width: 1360, height: 800 } });
const seen = { errors: [], requests: [] };
page.on('pageerror', (error) => seen.errors.push(error.message));
page.on('console', (message) => message.type() === 'error' && seen.errors.push(message.text()));
page.on('request', (request) => request.url().startsWith('file:') || seen.requests.push(request.url()));

const started = Date.now();
await page.goto(pathToFileURL(file).href);
await page.waitForSelector('svg');
seen.loadMs = Date.now() - started;
for (const colorScheme of ['light', 'dark']) {
  await page.emulateMedia({ colorScheme });
  seen[colorScheme] = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
}
for (const name of ['timeline', 'lessons', 'changes', 'health', 'map']) {
  await page.emulateMedia({ colorScheme: name === 'map' || name === 'changes' ? 'light' : 'dark' });
  await page.press(`a[href="#${name}"]`, 'Enter');
  await page.waitForSelector(`a[href="#${name}"][aria-current]`);
  seen[name] = await page.textContent('main');
  if (shots) await page.screenshot({ path: `${shots}/${name}.png` });
}
await page.press('svg g[tabindex]:not(.hub)', 'Enter');
seen.topic = await page.textContent('aside');
await page.keyboard.press('/');
await page.keyboard.type(query);
await page.press('main .row', 'Enter');
seen.note = await page.textContent('aside');
seen.injected = await page.evaluate(() => Boolean(window.injected || document.querySelector('img')));
if (shots) {
  await page.press('a[href="#map"]', 'Enter');
  await page.evaluate(() => document.activeElement.blur());
  await page.screenshot({ path: `${shots}/note.png` });
}
await browser.close();
console.log(JSON.stringify(seen));
