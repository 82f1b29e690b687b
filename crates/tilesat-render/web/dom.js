// Small helpers that both pages use.

/**
 * The first element that matches a selector. The templates guarantee that there is one.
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
function createButton(text, action) {
  const button = document.createElement("button");
  button.textContent = text;
  button.onclick = action;
  return button;
}

/**
 * Runs an action when a button of the page is clicked.
 * @param {string} selector
 * @param {() => void} action
 * @returns {void}
 */
function bindButton(selector, action) {
  element(selector).onclick = action;
}

/**
 * Runs an action when a key is pressed.
 * @param {string} key As in `KeyboardEvent.key`.
 * @param {() => void} action
 * @returns {void}
 */
function bindKey(key, action) {
  addEventListener("keydown", (event) => {
    if (event.key === key && !isMeantForBrowser(event)) {
      event.preventDefault();
      action();
    }
  });
}

/**
 * Whether a key press is one of the browser's own shortcuts, or works the control in focus.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isMeantForBrowser(event) {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  const pressesButton = event.target instanceof HTMLButtonElement && event.key === " ";
  const isSliderKey = /^(Arrow|Home|End)/.test(event.key);
  const movesSlider = event.target instanceof HTMLInputElement && isSliderKey;
  return isShortcut || pressesButton || movesSlider;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} greatest
 * @returns {number}
 */
function clamp(value, least, greatest) {
  return Math.min(Math.max(value, least), greatest);
}

// A button that a pointer has pressed gives up the focus, or Space would press it again.
addEventListener("click", (event) => {
  const isFromPointer = event.detail > 0;
  if (isFromPointer && event.target instanceof HTMLButtonElement) {
    event.target.blur();
  }
});
