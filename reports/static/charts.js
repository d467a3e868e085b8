// Draws each visible figure in the page's present colours.
(() => {
  const charts = [...document.querySelectorAll(".chart")].map((box) => ({
    box, figure: JSON.parse(box.firstElementChild.textContent), drawnIn: null,
  }));

  function colour(name) {
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.color = `var(--${name})`;
    const resolved = getComputedStyle(probe).color;
    probe.remove();
    return resolved;
  }

  function draw() {
    const [ink, quiet, line, panel] = ["ink", "quiet", "line", "panel"].map(colour);
    const touch = matchMedia("(pointer: coarse)").matches;
    for (const chart of charts) {
      if (!chart.box.offsetParent || chart.drawnIn === ink) continue;
      const { data, layout } = chart.figure;
      layout.font = { color: quiet, size: 12, family: getComputedStyle(document.body).fontFamily };
      layout.hoverlabel = { bgcolor: panel, bordercolor: line, font: { color: ink } };
      layout.dragmode = touch ? false : "zoom"; // on a phone, a drag should scroll the page
      Object.assign(layout.yaxis, { gridcolor: line, zerolinecolor: quiet });
      Plotly.newPlot(chart.box, data, layout, { responsive: true, displayModeBar: false });
      chart.drawnIn = ink;
    }
  }
  document.addEventListener("page-changed", draw);
  draw();
})();
