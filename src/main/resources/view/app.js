const VIEWS = { map: mapView, timeline: timelineView, lessons: lessonsView, changes: changesView, health: healthView };
const [projectChoice, query, tabs, view] = ['project', 'query', 'tabs', 'view'].map((id) => document.getElementById(id));

function render() {
  const name = Object.keys(VIEWS).find((each) => `#${each}` === location.hash) ?? 'map';
  const scope = projectChoice.value;
  const notes = memory.notes.filter((note) => !scope || note.scope === scope || note.scope === 'global');
  const searching = query.value.trim();
  for (const tab of tabs.children) tab.toggleAttribute('aria-current', !searching && tab.hash === `#${name}`);
  const content = searching ? searchView(notes, searching) : VIEWS[name](notes, memory.projects.filter((project) => !scope || project.id === scope));
  view.replaceChildren(...[content].flat(2));
  return notes;
}

function showOverview(notes) {
  const live = notes.filter((note) => note.shelf === 'live');
  showDetail(html('h2', {}, projectChoice.selectedOptions[0].text), html('p', {}, soft(`${count(live.length, 'note')}, as of ${memory.written}`)),
    html('h3', {}, 'Latest'), live.slice(0, 12).map((note) => row(note, day(note.updated).slice(5))));
}

projectChoice.append(new Option('All projects', ''), ...memory.projects.map(({ id, name }) => new Option(name, id, false, id === memory.current)));
tabs.append(...Object.keys(VIEWS).map((name) => html('a', { href: `#${name}`, on: { click: () => ((query.value = ''), render()) } }, name[0].toUpperCase() + name.slice(1))));
projectChoice.addEventListener('change', () => showOverview(render()));
query.addEventListener('input', render);
addEventListener('hashchange', render);
addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  query.focus();
});
document.getElementById('theme').addEventListener('click', () => {
  const style = document.documentElement.style;
  const dark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = dark ? 'light' : 'dark';
});
showOverview(render());
