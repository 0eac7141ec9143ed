'use strict';
// Stored text only ever becomes a text node, never markup.
const memory = JSON.parse(document.getElementById('memory').textContent);
const isCurrent = (note) => note.shelf === 'live' || note.shelf === 'stale';
const byId = new Map(memory.notes.toSorted((a, b) => isCurrent(a) - isCurrent(b)).map((note) => [note.id, note]));
const KINDS = ['fact', 'decision', 'preference', 'rule', 'lesson', 'correction', 'todo', 'session'];
const colour = (kind) => `var(--${KINDS.includes(kind) ? kind : 'session'})`;
const projectName = (id) => memory.projects.find((project) => project.id === id)?.name ?? id;
const count = (number, noun) => `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
const day = (time) => time.slice(0, 10);

function fill(element, { on = {}, style = {}, ...attributes }, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const [event, listener] of Object.entries(on)) element.addEventListener(event, listener);
  Object.assign(element.style, style);
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
const soft = (text) => html('span', { class: 'soft' }, text);
const dot = (kind) => html('span', { class: 'dot', title: kind, style: { background: colour(kind) } });

function row(note, aside = day(note.updated), below = '') {
  return html('button', { class: 'row', type: 'button', on: { click: () => showNote(note) } },
    dot(note.kind), html('span', { class: 'title' }, note.title, below && soft(below)), soft(aside));
}

// A page at a time, so that ten thousand items cost no more than a hundred.
function paged(items, render, from = 0) {
  const end = from + 100;
  const more = html('button', { type: 'button', on: { click: () => {
    const next = paged(items, render, end);
    more.replaceWith(next);
    next.querySelector('button')?.focus();
  } } }, `Show more of ${items.length.toLocaleString('en')}`);
  return html('div', {}, items.slice(from, end).map((item, i) => render(item, items[from + i - 1])), end < items.length && more);
}

function bodyOf(note) {
  let inCode = false;
  return note.body.split('\n').flatMap((line) => {
    if (line.startsWith('```')) inCode = !inCode;
    if (line.startsWith('```') || !line.trim()) return [];
    if (inCode) return html('p', { class: `text code ${{ '-': 'was', '+': 'now' }[line[0]] ?? ''}` }, line);
    return line.startsWith('#') ? html('h3', {}, line.replace(/^#+/, '')) : html('p', { class: 'text' }, line.replace(/^- /, '• '));
  });
}

function showDetail(...children) {
  const detail = document.getElementById('detail');
  detail.replaceChildren(html('div', {}, children));
  detail.scrollTop = 0;
  return detail;
}

function showNote(note) {
  const linked = [...note.links.map((id) => byId.get(id)), ...memory.notes.filter((other) => isCurrent(other) && other.links.includes(note.id))];
  const facts = [note.kind, projectName(note.scope), note.topic, note.branch, note.status, note.shelf === 'live' ? '' : note.shelf, day(note.updated),
    note.kind === 'session' ? '' : `confidence ${note.confidence}`, note.recurred.length ? `seen ${count(note.recurred.length, 'time')}` : '', note.id];
  document.querySelector('.chosen')?.classList.remove('chosen');
  document.querySelector(`[data-id="${CSS.escape(note.id)}"]`)?.classList.add('chosen');
  return showDetail(html('h2', {}, note.title), html('p', {}, dot(note.kind), ' ', soft(facts.filter(Boolean).join(' · '))), bodyOf(note),
    linked.length > 0 && [html('h3', {}, 'Linked'), paged(linked, (other) => row(other))]);
}
