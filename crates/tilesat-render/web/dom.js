// Small helpers that both pages use.

/**
 * The first element that matches a selector, which the templates guarantee.
 * @param {string} selector
 * @returns {HTMLElement}
 */
function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * @param {string} text
 * @param {() => void} action
 * @returns {HTMLButtonElement}
 */
function button(text, action) {
  return Object.assign(document.createElement("button"), { textContent: text, onclick: action });
}

/**
 * Has a button run an action, which it returns so that a key can run it too.
 * @param {string} selector
 * @param {() => void} action
 */
function onClick(selector, action) {
  element(selector).onclick = action;
  return action;
}

/**
 * Binds keys, by their `KeyboardEvent.key`, leaving the browser's own shortcuts alone.
 * @param {Record<string, () => void>} actions
 */
function bindKeys(actions) {
  addEventListener("keydown", (event) => {
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    const movesSlider = /^(Arrow|Home|End)/.test(event.key) && event.target instanceof HTMLInputElement;
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      pressesButton ||
      movesSlider ||
      !Object.hasOwn(actions, event.key)
    )
      return;
    event.preventDefault();
    actions[event.key]();
  });
}

// A button that a pointer has pressed gives up the focus, or Space would press it again.
addEventListener("click", ({ target, detail }) => {
  if (detail > 0 && target instanceof HTMLButtonElement) target.blur();
});

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {CanvasRenderingContext2D}
 */
function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * @param {number} width
 * @param {number} height
 */
function blankContext(width, height) {
  return contextOf(Object.assign(document.createElement("canvas"), { width, height }));
}
