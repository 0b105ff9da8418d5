// Draws each <figure data-chart> with Chart.js. chart.hpp describes the data. Users' text goes only
// into text nodes and onto canvases.
/* global theme, placeText, isSideways, seriesConfig, heatConfig */
'use strict';

function make(tag, parent, text = '', className = '') {
  const element = Object.assign(document.createElement(tag), {textContent: text, className});
  return parent.appendChild(element);
}

function saveImage(spec, canvas) {
  const ratio = canvas.width / canvas.clientWidth;
  const [margin, head] = [12 * ratio, 44 * ratio];
  const image = Object.assign(
      document.createElement('canvas'),
      {width: canvas.width + 2 * margin, height: canvas.height + head + margin});
  const ctx = image.getContext('2d');
  ctx.fillStyle = theme('paper');
  ctx.fillRect(0, 0, image.width, image.height);
  ctx.fillStyle = theme('ink');
  ctx.font = `bold ${16 * ratio}px ${Chart.defaults.font.family}`;
  ctx.fillText(spec.title, margin, 28 * ratio, canvas.width);
  ctx.drawImage(canvas, margin, head);
  const download = `${spec.title.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '')}.png`;
  Object.assign(document.createElement('a'), {href: image.toDataURL('image/png'), download})
      .click();
}

function addNumbers(spec, details) {
  const table = make('table', make('div', details, '', 'scroll'));
  const rows = spec.cells ?
      spec.cells.filter((cell) => cell.value !== null).map((cell) => [cell.name, cell.text]) :
      spec.series.flatMap(
          (series) =>
              series.points.map((point) => [series.name, placeText(spec, point), point.text]));
  for (const cells of rows) {
    const row = make('tr', table);
    cells.forEach((text) => make('td', row, text));
  }
}

// Gives the function that draws it.
function setUp(figure) {
  const spec = JSON.parse(figure.dataset.chart);
  const caption = make('figcaption', figure);
  make('span', caption, spec.title);
  const button = make('button', caption, 'Save as image');
  if (spec.note !== '') make('p', figure, spec.note);
  const frame = make('div', figure, '', `frame ${spec.type}`);
  const rows = spec.type === 'grid' ? spec.rowLabels.length : spec.labels.length;
  if (spec.type === 'grid')
    frame.style.height = `${Math.min(48 * rows, Math.max(770, 18 * rows)) + 110}px`;
  if (!spec.cells && isSideways(spec)) frame.style.height = `${28 * rows + 90}px`;

  const canvas = make('canvas', frame);
  canvas.setAttribute('role', 'img');
  canvas.setAttribute('aria-label', spec.title);
  button.addEventListener('click', () => saveImage(spec, canvas));
  const details = make('details', figure);
  make('summary', details, 'The numbers');
  details.addEventListener('toggle', () => addNumbers(spec, details), {once: true});

  return () => {
    const drawn = Chart.getChart(canvas);
    if (drawn) drawn.destroy();
    return new Chart(canvas, (spec.cells ? heatConfig : seriesConfig)(spec, frame.clientWidth));
  };
}

const drawings = [...document.querySelectorAll('figure[data-chart]')].map(setUp);

function drawAll() {
  Object.assign(Chart.defaults, {
    animation: false,
    maintainAspectRatio: false,
    locale: 'en',
    color: theme('faint'),
    borderColor: theme('rule')
  });
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  drawings.forEach((draw) => draw());
}

drawAll();
for (const media of ['(prefers-color-scheme: dark)', 'print'])
  matchMedia(media).addEventListener('change', drawAll);
