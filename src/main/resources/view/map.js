// Each project is a hub with its topics around it, and each topic a bubble of its notes.
const MOST_TOPICS = 14;
const MOST_DOTS = 90;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const topicOf = (note) => note.topic || (note.kind === 'fact' ? 'unfiled' : `${note.kind}s`);

function topicsOf(notes) {
  const topics = [...Map.groupBy(notes, topicOf)].sort((a, b) => b[1].length - a[1].length);
  const rest = topics.splice(MOST_TOPICS).flatMap(([, others]) => others);
  if (rest.length) topics.push(['other topics', rest]);
  // Large and small alternate, so that the ring is evenly filled.
  return topics.map((_, i) => topics[i % 2 ? topics.length - 1 - (i >> 1) : i >> 1])
    .map(([name, members]) => ({ name, members, radius: 17 + 9.5 * Math.sqrt(Math.min(members.length, MOST_DOTS)) }));
}

function control(label, action, attributes, ...children) {
  const on = { click: action, keydown: (event) => ['Enter', ' '].includes(event.key) && (event.preventDefault(), action(), document.getElementById('detail').focus()) };
  return svg('g', { tabindex: 0, role: 'button', 'aria-label': label, on, ...attributes }, children);
}

const listOf = (name, notes) => () => showDetail(html('h2', {}, name), html('p', {}, soft(count(notes.length, 'note'))), paged(notes, (note) => row(note)));

function bubble({ name, members, radius }, x, y, places) {
  const dots = members.slice(0, MOST_DOTS).map((note, i) => {
    const distance = members.length === 1 ? 0 : 9.5 * Math.sqrt(i + 0.5);
    const [cx, cy] = [x + distance * Math.cos(i * GOLDEN_ANGLE), y + distance * Math.sin(i * GOLDEN_ANGLE)];
    places.set(note.id, [cx, cy]);
    const click = (event) => (event.stopPropagation(), showNote(note));
    return svg('circle', { class: 'note', 'data-id': note.id, cx, cy, r: 3.5 + 3.5 * note.confidence, on: { click }, style: { fill: colour(note.kind) } }, svg('title', {}, note.title));
  });
  return control(`${name}, ${count(members.length, 'note')}`, listOf(name, members), {},
    svg('circle', { class: 'bubble', cx: x, cy: y, r: radius }), dots,
    svg('text', { x, y: y + radius + 18 }, `${name.slice(0, 22)} `, svg('tspan', { class: 'count' }, String(members.length))));
}

function cluster(scope, notes) {
  const topics = topicsOf(notes);
  const room = (topic) => 2 * Math.max(topic.radius, 42) + 34;
  const around = topics.reduce((sum, topic) => sum + room(topic), 0);
  const largest = Math.max(...topics.map((topic) => topic.radius));
  const ring = Math.max(around / (2 * Math.PI), largest + 85);
  const reach = ring + largest + 34;
  const draw = (x, y, places) => {
    let passed = 0;
    const spots = topics.map((topic) => {
      const angle = (2 * Math.PI * ((passed += room(topic)) - room(topic) / 2)) / around + 2.6;
      return [x + ring * Math.cos(angle), y + ring * Math.sin(angle)];
    });
    const name = projectName(scope);
    return [spots.map(([x2, y2]) => svg('line', { class: 'spoke', x1: x, y1: y, x2, y2 })),
      control(name, listOf(name, notes), { class: 'hub' }, svg('circle', { cx: x, cy: y, r: 46 }), svg('text', { x, y: y + 6 }, name.slice(0, 9))),
      topics.map((topic, i) => bubble(topic, ...spots[i], places))].flat();
  };
  return { reach, draw };
}

function mapView(notes) {
  const live = notes.filter((note) => note.shelf === 'live');
  if (!live.length) return html('p', {}, 'Nothing is remembered here yet.');
  const clusters = [...Map.groupBy(live, (note) => note.scope)].map(([scope, own]) => cluster(scope, own)).sort((a, b) => b.reach - a.reach);
  const widest = Math.sqrt(clusters.reduce((area, { reach }) => area + 4 * reach * reach, 0) * 2.2);
  const places = new Map();
  let [x, top, rowHeight, width] = [0, 0, 0, 0];
  const drawn = clusters.map(({ reach, draw }) => {
    if (x > 0 && x + 2 * reach > widest) [x, top, rowHeight] = [0, top + rowHeight, 0];
    rowHeight = Math.max(rowHeight, 2 * reach);
    width = Math.max(width, (x += 2 * reach));
    return draw(x - reach, top + rowHeight / 2, places);
  });
  const links = live.filter((note) => places.has(note.id)).flatMap((note) => note.links.filter((id) => places.has(id)).map((id) => {
    const [[x1, y1], [x2, y2]] = [places.get(note.id), places.get(id)];
    return svg('path', { class: 'link', d: `M${x1} ${y1}Q${(x1 + x2) / 2 + (y2 - y1) / 5} ${(y1 + y2) / 2 - (x2 - x1) / 5} ${x2} ${y2}` });
  }));
  return html('div', { class: 'map' },
    svg('svg', { viewBox: `0 0 ${width} ${top + rowHeight}`, role: 'group', 'aria-label': 'Map of topics' }, drawn, links.slice(0, 300)),
    html('div', { class: 'legend' }, KINDS.map((kind) => html('span', {}, dot(kind), ' ', soft(kind)))));
}
