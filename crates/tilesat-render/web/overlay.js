// Paints what lies over a reduced board: the bands and shafts, and the names of the gadgets.

const LANE_OPACITY = 0.14;
/** In pixels. */
const MIN_LABEL_FONT_SIZE = 10;
/** In cells. */
const LABEL_FONT_SIZE = 0.45;
// These three are in multiples of the font size.
const LABEL_CHARACTER_WIDTH = 0.62;
const LABEL_PADDING = 0.9;
const LABEL_HEIGHT = 1.45;

/**
 * Tints the cells that each variable and each clause shifts.
 * @param {CanvasRenderingContext2D} context Its lengths must be in cells.
 * @param {Overlay} overlay
 * @param {Palette} palette
 * @returns {void}
 */
function paintLanes(context, overlay, palette) {
  context.globalAlpha = LANE_OPACITY;

  context.fillStyle = palette.gadgetColour("variable");
  for (const band of overlay.bands) {
    context.fillRect(band.x, band.y, band.width, band.height);
  }

  context.fillStyle = palette.gadgetColour("clause");
  for (const shaft of overlay.shafts) {
    context.fillRect(shaft.x, shaft.y, shaft.width, shaft.height);
  }

  context.globalAlpha = 1;
}

/**
 * The labels whose tiles have not moved away.
 * @param {Overlay} overlay
 * @param {GadgetState} gadgets
 * @returns {Label[]}
 */
function currentLabels(overlay, gadgets) {
  const variablesSet = gadgets.assignment.length;
  return overlay.labels.filter(({ untilVariable }) => {
    return untilVariable === null || untilVariable >= variablesSet;
  });
}

/**
 * Labels stay legible at any zoom, so one is left out when it would take more than its room.
 * @param {CanvasRenderingContext2D} context Its lengths must be in pixels of the stage.
 * @param {Label[]} labels
 * @param {Palette} palette
 * @param {Camera} camera
 * @returns {void}
 */
function paintLabels(context, labels, palette, camera) {
  const fontSize = Math.max(MIN_LABEL_FONT_SIZE, Math.round(LABEL_FONT_SIZE * camera.scale));
  setBoldCentredText(context, fontSize);

  for (const label of labels) {
    const box = labelBox(label, fontSize, camera);
    const isInViewAcross = box.x + box.width > 0 && box.x < camera.stage.clientWidth;
    const isInViewDown = box.y + box.height > 0 && box.y < camera.stage.clientHeight;
    const hasRoom = box.width <= label.maxWidth * camera.scale;
    if (!isInViewAcross || !isInViewDown || !hasRoom) {
      continue;
    }

    fillRoundedBox(context, palette.gadgetColour(label.kind), box, box.height / 2);

    const baseline = box.y + box.height / 2 + BASELINE_OFFSET * fontSize;
    context.fillStyle = "#fff";
    context.fillText(label.text, box.x + box.width / 2, baseline);
  }
}

/**
 * Where a label lies on the stage: beside its point, with a small gap.
 * @param {Label} label
 * @param {number} fontSize
 * @param {Camera} camera
 * @returns {Box}
 */
function labelBox(label, fontSize, camera) {
  const width = fontSize * (LABEL_CHARACTER_WIDTH * label.text.length + LABEL_PADDING);
  const height = fontSize * LABEL_HEIGHT;
  const x = camera.x + label.x * camera.scale;
  const y = camera.y + label.y * camera.scale;
  const gapAcross = 4;
  const gapDown = 0.15 * height;

  switch (label.side) {
    case "above":
      return { x: x - width / 2, y: y - gapDown - height, width, height };
    case "below":
      return { x: x - width / 2, y: y + gapDown, width, height };
    case "left":
      return { x: x - gapAcross - width, y: y - height / 2, width, height };
  }
}
