// Draws each <figure data-chart> with Chart.js. chart.hpp describes the data. Users' text goes only
// into text nodes and onto canvases.
'use strict';

// Okabe and Ito's colours, which the colour-blind can tell apart. Each also has a shape of its own.
const CURVE_COLOURS = ['#2f8fd0', '#e69f00', '#009e73', '#cc79a7', '#d55e00', '#56b4e9', '#999999'];
const CURVE_SHAPES = ['circle', 'triangle', 'rect', 'rectRot', 'rectRounded', 'triangle', 'circle'];
// From purple through green to yellow, rising steadily in lightness.
const HEAT = [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];
const MOST_MARKERS = 40;

function theme(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

function make(tag, parent, text = '', className = '') {
  const element = Object.assign(document.createElement(tag), {textContent: text, className});
  return parent.appendChild(element);
}

function shortNumber(value, digits = 3) {
  if (value !== 0 && Math.abs(value) < 1e-4) return value.toExponential(1);
  const notation = Math.abs(value) >= 1e4 ? 'compact' : 'standard';
  return value.toLocaleString('en', {maximumSignificantDigits: digits, notation});
}

function shortened(text, length) {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

function placeText(spec, point) {
  return spec.labels.length > 0 ? spec.labels[point.x] :
                                  point.x.toLocaleString('en', {maximumFractionDigits: 12});
}

function axisTitle(text) {
  return {display: text !== '', text};
}

function labelAxis(labels, length) {
  const callback = (position) => shortened(labels[position], length);
  return {
    type: 'category',
    labels: labels.map((_, i) => i),
    offset: true,
    grid: {display: false},
    ticks: {callback}
  };
}

// Bars, curves and forest plots

// A band along a curve, and whiskers on anything else.
const intervals = {
  id: 'intervals',
  afterDatasetDraw(chart, {meta, index}, {sideways}) {
    const {ctx, chartArea: area} = chart;
    const {series, hasBand, borderColor} = chart.data.datasets[index];
    if (series.exact) return;
    const pixel = (value) => chart.scales[sideways ? 'x' : 'y'].getPixelForValue(value);
    const ends = series.points.map(
        (point, i) => [meta.data[i][sideways ? 'y' : 'x'], pixel(point.low), pixel(point.high)]);
    const at = (place, value) => (sideways ? [value, place] : [place, value]);
    ctx.save();
    ctx.beginPath();
    ctx.rect(area.left, area.top, area.width, area.height);
    ctx.clip();
    ctx.beginPath();
    if (hasBand) {
      ends.forEach(([place, low]) => ctx.lineTo(place, low));
      ends.reverse().forEach(([place, , high]) => ctx.lineTo(place, high));
      ctx.fillStyle = `${borderColor}40`;
      ctx.fill();
    } else {
      for (const [place, low, high] of ends) {
        for (const [from, to] of [
                 [[place, low], [place, high]], [[place - 4, low], [place + 4, low]],
                 [[place - 4, high], [place + 4, high]]]) {
          ctx.moveTo(...at(...from));
          ctx.lineTo(...at(...to));
        }
      }
      ctx.strokeStyle = meta.type === 'bar' ? theme('ink') : borderColor;
      ctx.lineWidth = 1.5;
      ctx.stroke();
    }
    ctx.restore();
  },
};

function datasetOf(spec, series, sideways) {
  const isAlone = !spec.series.some((other) => other.colour === series.colour && other !== series);
  const isGuide = series.exact && !isAlone;
  const hasOneColour = spec.series.every((other) => other.colour === 0);
  const colour = isGuide && hasOneColour ? theme('ink') : CURVE_COLOURS[series.colour];
  const isCurve = spec.type === 'lines';
  const isBar =
      spec.type === 'bars' && !(isGuide && hasOneColour);  // a marker cannot follow a group
  const hasMarkers = !isCurve || (series.points.length <= MOST_MARKERS && !isGuide && !spec.range);
  return {
    type: isBar ? 'bar' : 'line',
    label: series.name,
    series,
    hasBand: isCurve && series.points.length > 1,
    data: series.points.map(({x, y}) => (sideways ? {x: y, y: x} : {x, y})),
    order: isGuide ? 0 : 1,
    showLine: isCurve,
    borderColor: colour,
    backgroundColor: isGuide ? 'transparent' : colour,
    borderWidth: isGuide ? 1.5 : 2,
    borderDash: isGuide && isCurve ? [6, 4] : [],
    pointStyle: isGuide ? (isCurve ? 'line' : 'rectRot') : CURVE_SHAPES[series.colour],
    pointRadius: hasMarkers ? (isGuide ? 6 : 4) : 0,
    maxBarThickness: 70,
  };
}

function acrossAxis(spec, sideways, width) {
  if (spec.labels.length > 0) {
    const axis = labelAxis(spec.labels, sideways ? Math.floor(width / 18) : 14);
    axis.ticks.autoSkip = !sideways;
    return {...axis, title: axisTitle(spec.across)};
  }
  const isDecade = (value) => Math.abs(Math.log10(value) - Math.round(Math.log10(value))) < 1e-9;
  const isWhole =
      spec.series.every((series) => series.points.every((point) => Number.isInteger(point.x)));
  return {
    type: spec.logarithmic ? 'logarithmic' : 'linear',
    bounds: spec.logarithmic ? 'data' : 'ticks',
    title: axisTitle(spec.across),
    grid: {display: false},
    ticks: {
      maxRotation: 0,
      autoSkip: !spec.logarithmic,
      includeBounds: false,
      precision: isWhole ? 0 : undefined,
      callback: (value) => (spec.logarithmic && !isDecade(value) ? null : shortNumber(value, 6)),
    },
  };
}

function isSideways(spec) {
  const hasWords = spec.labels.some((label) => label.length > 5) && spec.labels.length > 3;
  return spec.type === 'forest' || (spec.type === 'bars' && hasWords);
}

function seriesConfig(spec, width) {
  const sideways = isSideways(spec);
  const across = acrossAxis(spec, sideways, width);
  const [min, max] = spec.range || [];
  const values = {
    type: 'linear',
    min,
    max,
    beginAtZero: spec.fromZero,
    grace: spec.type === 'forest' ? '8%' : 0,
    title: axisTitle(spec.up),
    ticks: {includeBounds: false, maxRotation: 0},
    grid: {color: ({tick}) => theme(spec.fromZero && tick && tick.value === 0 ? 'ink' : 'rule')},
    afterDataLimits(scale) {
      if (spec.range) return;
      for (const {low, high} of spec.series.flatMap(
               (series) => (series.exact ? [] : series.points))) {
        scale.min = Math.min(scale.min, low);
        scale.max = Math.max(scale.max, high);
      }
    },
  };
  const datasets = spec.series.map((series) => datasetOf(spec, series, sideways));
  const pointOf = (item) => item.dataset.series.points[item.dataIndex];
  return {
    type: 'line',
    data: {datasets},
    plugins: [intervals],
    options: {
      indexAxis: sideways ? 'y' : 'x',
      parsing: false,
      scales: sideways ? {x: values, y: across} : {x: across, y: values},
      interaction: {
        mode: spec.type === 'lines' ? 'nearest' : 'index',
        axis: sideways ? 'y' : 'x',
        intersect: false
      },
      plugins: {
        intervals: {sideways},
        legend: {
          position: 'bottom',
          labels: {usePointStyle: true, boxHeight: 8, filter: ({text}) => !text.endsWith(', exact')}
        },
        tooltip: {
          usePointStyle: true,
          callbacks: {
            title: ([item]) => `${spec.across} ${placeText(spec, pointOf(item))}`.trim(),
            label: (item) => `${item.dataset.label}: ${pointOf(item).text}`,
          },
        },
      },
    },
  };
}

// Heat maps

function heatColour(share) {
  const place = share * (HEAT.length - 1);
  const step = Math.min(Math.floor(place), HEAT.length - 2);
  return `rgb(${
      HEAT[step].map((low, i) => Math.round(low + (HEAT[step + 1][i] - low) * (place - step)))})`;
}

// Boards name their colours in words, such as "light-blue".
function stripeColour(name) {
  const known = {brown: '#8b5a2b', pink: '#e0509c', darkblue: '#2440c8', lightblue: '#9fd4f5'};
  const word = name.toLowerCase().replace(/[^a-z]/g, '');
  if (Object.keys(known).includes(word)) return known[word];
  return word !== '' && CSS.supports('color', word) ? word : null;
}

function wordLines(ctx, text, width) {
  const lines = [];
  for (const word of text.split(' ')) {
    const joined = `${lines[lines.length - 1]} ${word}`;
    if (lines.length > 0 && ctx.measureText(joined).width <= width)
      lines[lines.length - 1] = joined;
    else
      lines.push(word);
  }
  return lines.slice(0, 3);
}

// A few far-off values would leave the rest one colour, so the scale stops at Tukey's fences.
function heatScale(cells) {
  const values =
      cells.map((cell) => cell.value).filter((value) => value !== null).sort((a, b) => a - b);
  const [lower, upper] =
      [0.25, 0.75].map((share) => values[Math.round(share * (values.length - 1))]);
  const reach = upper > lower ? 1.5 * (upper - lower) : Infinity;
  const inside = values.filter((value) => value >= lower - reach && value <= upper + reach);
  const [least = 0, most = 0] = [inside[0], inside[inside.length - 1]];
  const needed =
      most > least ? Math.ceil(Math.log10(Math.max(-least, most) / (most - least))) + 2 : 3;
  const digits = Math.min(Math.max(needed, 3), 8);
  return {
    digits,
    ends: [
      (least > values[0] ? '≤ ' : '') + shortNumber(least, digits),
      (most < values[values.length - 1] ? '≥ ' : '') + shortNumber(most, digits)
    ],
    shareOf: (value) =>
        (most > least ? Math.min(Math.max((value - least) / (most - least), 0), 1) : 0.5),
  };
}

function drawCell(ctx, cell, [left, top, width, height], scale, withName) {
  const share = cell.value === null ? null : scale.shareOf(cell.value);
  ctx.fillStyle = share === null ? theme('panel') : heatColour(share);
  ctx.fillRect(left + 1, top + 1, width - 2, height - 2);
  const stripe = stripeColour(cell.stripe);
  if (stripe) {
    ctx.fillStyle = stripe;
    ctx.fillRect(left + 1, top + 1, width - 2, height / 8);
  }
  if (width < 24 || height < 14) return;

  ctx.fillStyle = share === null ? theme('faint') : (share < 0.45 ? '#ffffff' : '#000000');
  const isNamed = withName && width >= 56;
  ctx.font = `10px ${Chart.defaults.font.family}`;
  const lines = isNamed ? wordLines(ctx, cell.name, width - 6) : [];
  lines.forEach(
      (line, i) => ctx.fillText(line, left + width / 2, top + height * 0.26 + 11 * i, width - 6));
  if (share === null) return;
  const isNarrow = width < 44;
  const text = shortNumber(cell.value, isNarrow ? scale.digits - 1 : scale.digits);
  ctx.font = `${isNarrow ? 10 : 'bold 12'}px ${Chart.defaults.font.family}`;
  ctx.fillText(
      isNarrow ? text.replace(/^0\./, '.') : text, left + width / 2,
      top + height * (isNamed ? 0.84 : 0.55), width - 4);
}

function drawKey(ctx, scale, middle, top, width) {
  const gradient = ctx.createLinearGradient(middle - width / 2, 0, middle + width / 2, 0);
  HEAT.forEach((colour, i) => gradient.addColorStop(i / (HEAT.length - 1), `rgb(${colour})`));
  ctx.fillStyle = gradient;
  ctx.fillRect(middle - width / 2, top, width, 10);
  ctx.fillStyle = theme('ink');
  ctx.font = `12px ${Chart.defaults.font.family}`;
  ctx.fillText(scale.ends[0], middle - width / 2, top + 22);
  ctx.fillText(scale.ends[1], middle + width / 2, top + 22);
}

function heatConfig(spec, width) {
  const isBoard = spec.type === 'board';
  const scale = heatScale(spec.cells);
  const side = Array(1 + Math.max(...spec.cells.flatMap((cell) => [cell.x, cell.y]))).fill('');
  const axis = (labels, length) =>
      ({...labelAxis(isBoard ? side : labels, length), display: !isBoard});
  const cells = {
    id: 'cells',
    beforeDatasetsDraw({ctx, chartArea: area, scales: {x, y}, height}) {
      const [across, down] =
          [area.width / x.getLabels().length, area.height / y.getLabels().length];
      ctx.save();
      ctx.textAlign = 'center';
      ctx.textBaseline = 'middle';
      for (const cell of spec.cells) {
        drawCell(
            ctx, cell, [area.left + cell.x * across, area.top + cell.y * down, across, down], scale,
            isBoard);
      }
      drawKey(
          ctx, scale, area.left + area.width / 2, isBoard ? height / 2 : height - 32,
          area.width * 0.4);
      ctx.restore();
    },
  };
  return {
    type: 'scatter',
    data: {datasets: [{data: spec.cells, pointRadius: 0, pointHoverRadius: 0}]},
    plugins: [cells],
    options: {
      parsing: false,
      layout: {padding: {bottom: isBoard ? 0 : 44}},
      scales: {
        x: {...axis(spec.labels, 14), position: 'top', title: axisTitle(spec.across)},
        y: axis(spec.rowLabels, Math.floor(width / 22)),
      },
      interaction: {mode: 'nearest', intersect: false},
      plugins: {
        legend: {display: false},
        tooltip: {
          displayColors: false,
          callbacks: {title: ([item]) => item.raw.name, label: (item) => item.raw.text}
        },
      },
    },
  };
}

// The figure around a chart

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
  if (spec.type === 'grid') frame.style.height = `${Math.min(44 * rows, 640) + 110}px`;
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
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', drawAll);
