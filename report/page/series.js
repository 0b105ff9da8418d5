// Bars, curves and forest plots.
/* global theme, shortNumber, placeText, axisTitle, labelAxis */
/* exported seriesConfig */
'use strict';

// Okabe and Ito's colours, which the colour-blind can tell apart. Each also has a shape of its own.
const CURVE_COLOURS = ['#2f8fd0', '#e69f00', '#009e73', '#cc79a7', '#d55e00', '#56b4e9', '#999999'];
const CURVE_SHAPES = ['circle', 'triangle', 'rect', 'rectRot', 'rectRounded', 'triangle', 'circle'];
const MOST_MARKERS = 40;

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
