// What all kinds of chart share.
/* exported theme, shortNumber, placeText, axisTitle, labelAxis */
'use strict';

function theme(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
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

// At most three.
function inLines(text, length) {
  const lines = [];
  for (const word of text.split(' ')) {
    const joined = `${lines[lines.length - 1]} ${word}`;
    if (lines.length > 0 && (joined.length <= length || lines.length === 3))
      lines[lines.length - 1] = joined;
    else
      lines.push(word);
  }
  return lines.map((line) => shortened(line, length));
}

function labelAxis(labels, length, wraps = false) {
  const callback = (position) =>
      wraps ? inLines(labels[position], length) : shortened(labels[position], length);
  return {
    type: 'category',
    labels: labels.map((_, i) => i),
    offset: true,
    grid: {display: false},
    ticks: {callback}
  };
}
