// A row of buttons of which one is pressed.

import { part } from "../view/dom.js";

/**
 * Shows the panel of the pressed button, and hides those of the others.
 * @param {string} id
 * @param {(button: HTMLButtonElement) => void} [pressed]
 */
export function connectTabs(id, pressed) {
  const buttons = [...part(id).querySelectorAll("button")];
  for (const button of buttons) {
    button.onclick = () => {
      for (const other of buttons) {
        other.ariaPressed = `${other === button}`;
        if (other.dataset.panel) part(other.dataset.panel).hidden = other !== button;
      }
      pressed?.(button);
    };
  }
}

/**
 * The whole number in an input, kept within its limits.
 * @param {HTMLInputElement} input
 */
export function numberIn(input) {
  return Math.max(
    Number(input.min),
    Math.min(Math.round(input.valueAsNumber) || 0, Number(input.max)),
  );
}
