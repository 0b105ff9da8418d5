// Heat maps: a board, or a grid.
/* global theme, shortNumber, axisTitle, labelAxis */
/* exported heatConfig */
'use strict';

// From purple through green to yellow, rising steadily in lightness.
const HEAT = [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];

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
  const axis = (labels, length, wraps) =>
      ({...labelAxis(isBoard ? side : labels, length, wraps), display: !isBoard});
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
        y: axis(spec.rowLabels, Math.floor(width / 18), spec.rowLabels.length <= 16),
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
