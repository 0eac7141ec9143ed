const section = (note, name) => note.body.split(/^## /m).find((part) => part.startsWith(name))?.slice(name.length).trim() ?? '';
const bars = (entries) => {
  const most = Math.max(1, ...entries.map(([, value]) => value));
  return html('div', { class: 'bars', role: 'img', 'aria-label': entries.map((entry) => entry.join(': ')).join(', ') },
    entries.map(([label, value]) => html('span', { title: `${label}: ${value}`, style: { height: `${(100 * value) / most}%` } })));
};

function timelineView(notes) {
  const sessions = notes.filter((note) => note.kind === 'session' && isCurrent(note));
  if (!sessions.length) return html('p', {}, 'No session is recorded yet.');
  const perDay = [...Map.groupBy(sessions, (note) => day(note.updated))].slice(0, 60).reverse().map(([date, own]) => [date, own.length]);
  return [html('h2', {}, count(sessions.length, 'session')), bars(perDay), paged(sessions, (note, previous) => [
    (!previous || day(previous.updated) !== day(note.updated)) && html('p', {}, html('strong', {}, day(note.updated))),
    row(note, `${note.branch} ${note.updated.slice(11)}`, section(note, 'Done').split('\n').at(-1).replace(/^- /, ''))])];
}

function lessonsView(notes) {
  const lessons = notes.filter((note) => ['lesson', 'rule', 'correction'].includes(note.kind) && isCurrent(note) && note.status !== 'candidate')
    .sort((a, b) => b.recurred.length - a.recurred.length);
  if (!lessons.length) return html('p', {}, 'Nothing has been learned yet.');
  return [html('h2', {}, 'Lessons and rules, by how often the mistake came back'), paged(lessons, (note) => {
    const item = row(note, note.recurred.length ? `${count(note.recurred.length, 'time')}, last on ${note.recurred.at(-1)}` : 'never');
    if (note.recurred.length) item.querySelector('.title').append(html('span', { class: 'meter', style: { width: `${(70 * note.recurred.length) / lessons[0].recurred.length}%`, background: colour(note.kind) } }));
    return item;
  })];
}

// The version that stood at the end of a day: the first one that was put away later, or else the present one.
function versionOn(versions, date) {
  if (versions.every((note) => day(note.created) > date)) return undefined;
  return versions.filter((note) => !note.until || day(note.until) > date).sort((a, b) => (a.until ?? '9').localeCompare(b.until ?? '9'))[0];
}

function side(note, other, mark) {
  const otherLines = new Set(other?.body.split('\n'));
  return html('div', {}, note ? note.body.split('\n').filter(Boolean).map((line) => html('p', { class: `text ${otherLines.has(line) ? '' : mark}` }, line)) : soft('not in memory'));
}

function changesView(notes) {
  const histories = [...Map.groupBy(notes.filter((note) => note.kind !== 'session'), (note) => note.id).values()];
  const weekAgo = new Date(Date.parse(memory.written) - 7 * 86400000).toISOString().slice(0, 10);
  const [from, to] = [['From', weekAgo], ['To', memory.written]].map(([label, value]) => html('input', { type: 'date', value, 'aria-label': label, on: { change: compare } }));
  const result = html('div', {});
  function compare() {
    const changes = histories.map((versions) => [versionOn(versions, from.value), versionOn(versions, to.value)]).filter(([was, now]) => was?.body !== now?.body)
      .sort((a, b) => Boolean(b[0]) - Boolean(a[0]));
    result.replaceChildren(html('p', {}, soft(`${count(changes.length, 'note')} changed`)), paged(changes, ([was, now]) => [
      row(now ?? was, !was ? 'added' : now ? 'edited' : 'removed'), html('div', { class: 'sides' }, side(was, now, 'was'), side(now, was, 'now'))]));
  }
  compare();
  return [html('h2', {}, 'What changed in memory'), from, ' to ', to, result];
}

function healthView(notes, projects) {
  const card = (title, ...children) => html('section', { class: 'card' }, html('h3', {}, title), children);
  const big = (value, unit) => html('div', {}, html('span', { class: 'big' }, String(value)), ' ', soft(unit));
  return projects.filter((project) => project.velocity).map(({ name, health, velocity, tokens }) => [html('h2', {}, name), html('div', { class: 'cards' },
    card('Health', health ? [big(health.score, 'of 10'), Object.entries(health).filter(([, part]) => part.reason).map(([part, { score, reason, remedy }]) =>
      html('p', {}, `${part} ${score}`, html('span', { class: 'meter', style: { width: `${score * 10}%` } }), soft(remedy ? `${reason}: ${remedy}` : reason)))] : soft('It is not checked out on this machine.')),
    card('Velocity', velocity.enough && [big(velocity.perSession.toFixed(1), 'tasks a session'), bars(velocity.tasks.map((tasks, i) => [`session ${i + 1}`, tasks]))], velocity.lines.map((line) => html('p', { class: 'text' }, line))),
    card('Token cost', big(Object.values(tokens).reduce((sum, used) => sum + used, 0).toLocaleString('en'), `tokens told to Claude, on ${count(Object.keys(tokens).length, 'day')}`), bars(Object.entries(tokens).slice(-30))))]);
}

function searchView(notes, query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const inTitle = (note) => words.filter((word) => note.title.toLowerCase().includes(word)).length;
  const hits = notes.filter((note) => isCurrent(note) && words.every((word) => (note.text ??= `${note.id} ${note.title} ${note.topic} ${note.body}`.toLowerCase()).includes(word)))
    .map((note) => [note, inTitle(note)]).sort((a, b) => b[1] - a[1]).map(([note]) => note);
  const snippet = (note) => note.body.substr(Math.max(0, note.body.toLowerCase().indexOf(words[0]) - 50), 160).replace(/\s+/g, ' ');
  return [html('h2', {}, `${count(hits.length, 'note')} found`), paged(hits, (note) => row(note, undefined, snippet(note)))];
}
