// The crossword's page: a drawing to pan and zoom.

const drawing = element("#drawing");
const extent = { x: 0, y: 0, width: Number(drawing.dataset.width), height: Number(drawing.dataset.height) };
const view = new Camera(extent, 1.6, () => {
  drawing.setAttribute("transform", `translate(${view.x} ${view.y}) scale(${view.scale})`);
  drawing.classList.toggle("far", view.scale < 0.12);
});

/** At this scale a letter is 13 pixels high. A grid that does not fit opens on its middle. */
const LEGIBLE = 0.52;
const [width, height] = [
  Math.min(extent.width, (view.stage.clientWidth - 2 * PADDING) / LEGIBLE),
  Math.min(extent.height, (view.stage.clientHeight - 2 * PADDING) / LEGIBLE),
];
view.fit({ x: (extent.width - width) / 2, y: (extent.height - height) / 2, width, height });
