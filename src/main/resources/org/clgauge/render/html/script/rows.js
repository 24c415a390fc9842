// Draws Rows. A label stands above its marks and not beside them, so long names fit a phone.
KINDS.Rows = (() => {
  const LABEL = 17;
  const LINE = 15;
  const GAP = 6;
  const AXIS = 24;
  const BAR = 12;

  const lines = (chart, row) => chart.style === 'STACKS' ? 1 : row.entries.length;
  const rowHeight = (chart, row) => LABEL + LINE * lines(chart, row) + GAP;
  const plotHeight = chart => chart.rows.reduce((sum, row) => sum + rowHeight(chart, row), 0);

  // Each row with its top, and each entry with its middle and the value at which it starts.
  function layOut(chart) {
    const stacked = chart.style === 'STACKS';
    const rows = [];
    const entries = [];
    let top = 0;
    for (const row of chart.rows) {
      rows.push({ value: [chart.axis.min, top], row, tip: row.label });
      let start = 0;
      row.entries.forEach(({ key, estimate }, line) => {
        const end = estimate.value === null ? start : start + estimate.value;
        const middle = top + LABEL + LINE * (stacked ? 0.5 : line + 0.5);
        entries.push({ value: [place(chart.axis, end), middle], start, estimate, ink: chart.keys[key].ink, tip: estimate.tip });
        start = stacked ? end : 0;
      });
      top += rowHeight(chart, row);
    }
    return { rows, entries };
  }

  function option(chart, colours, width) {
    const { rows, entries } = layOut(chart);
    const stacked = chart.style === 'STACKS';
    const texts = stacked ? chart.rows.map(row => row.total) : entries.map(entry => entry.estimate.text);
    const left = Math.max(6, overhang(chart.axis).left);
    const right = Math.max(widest(texts) + 12, overhang(chart.axis).right);
    const figure = (middle, text) => words(width, middle, text, colours.text, { align: 'right' });

    const drawRow = ({ value: [, top], row }, at) => {
      const across = value => at(place(chart.axis, value), 0)[0];
      const up = at(0, top)[1];
      const height = LINE * lines(chart, row);
      const middle = up + LABEL + height / 2;
      const shapes = [words(0, up + LABEL / 2, fitted(row.label, width), colours.text, { backgroundColor: colours.panel, padding: [2, 2, 1, 0] })];
      if (row.band.low !== null) shapes.push(box(across(row.band.low), across(row.band.high), middle, height, colours.band));
      if (chart.reference !== null) {
        shapes.push(stroke([across(chart.reference), up + LABEL], [across(chart.reference), up + LABEL + height], colours.muted));
      }
      return stacked ? [...shapes, figure(middle, row.total)] : shapes;
    };

    const drawEntry = ({ value: [end, middle], start, estimate, ink }, at) => {
      const pixel = value => at(place(chart.axis, value), middle);
      const [across, up] = at(end, middle);
      const from = pixel(start)[0];
      if (stacked) return across - from < 0.5 ? [] : [box(from, across - 1, up, BAR, colours[ink])];
      const isBar = chart.style === 'BARS';
      const spreadColour = isBar ? colours.text : colours[ink];
      const shapes = [figure(up, estimate.text)];
      if (estimate.value === null) return shapes;
      const [axisStart, axisEnd] = [chart.axis.min, chart.axis.max].map(where => at(where, middle));
      shapes.push(isBar ? box(from, across, up, BAR, colours[ink]) : stroke(axisStart, axisEnd, colours.rule));
      if (estimate.low !== null && estimate.high !== null) {
        shapes.push(stroke(pixel(estimate.low), pixel(estimate.high), spreadColour, { lineWidth: isBar ? 1 : 2 }));
      }
      if (!isBar) shapes.push(symbol([across, up], ink, colours));
      return shapes.concat(estimate.dots.filter(dot => dot !== null).map(dot => forkDot(pixel(dot), spreadColour, colours)));
    };

    return {
      grid: { left, right, top: 0, height: plotHeight(chart) },
      xAxis: valueAxis(chart.axis, colours, width - left - right),
      yAxis: hiddenAxis(plotHeight(chart), true),
      series: [drawnSeries('rows', rows, drawRow), { ...drawnSeries('values', entries, drawEntry), z: 3 }],
    };
  }

  return {
    keys: chart => chart.style === 'DOTS' ? chart.keys : chart.keys.map(key => ({ ...key, shape: SQUARE })),
    height: chart => plotHeight(chart) + AXIS + (chart.axis.title ? 18 : 0),
    option,
  };
})();
