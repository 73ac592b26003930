// Adds and drops the rows of a list in an entry's form. The list's own field holds a token for each row, so the change
// is a draft like any other, and the server draws the rows.

/** @type {EventTarget | null} The menu that keys are moving through. Each step there counts as a choice. */
let browsed = null;

export function watchLists() {
  document.addEventListener("click", onClick);
  // These come first, since a menu that only adds is no field for the form to keep.
  document.addEventListener("input", onChoice, { capture: true });
  document.addEventListener("keydown", onKey, { capture: true });
  document.addEventListener("pointerdown", () => (browsed = null));
  document.addEventListener("focusout", ({ target }) => isAdder(target) && addChoice(target));
}

/**
 * @param {unknown} target
 * @returns {target is HTMLSelectElement}
 */
function isAdder(target) {
  return target instanceof HTMLSelectElement && target.hasAttribute("data-adds");
}

/** @param {MouseEvent} event */
function onClick({ target: button }) {
  if (!(button instanceof HTMLButtonElement)) return;
  const { adds, drops } = button.dataset;
  if (adds) changeTokens(button, (tokens) => tokens.add(adds));
  if (drops) changeTokens(button, (tokens) => tokens.delete(drops));
}

/** @param {Event} event */
function onChoice(event) {
  if (!isAdder(event.target)) return;
  event.stopPropagation();
  if (browsed !== event.target) addChoice(event.target);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!isAdder(event.target)) return;
  const opensMenu = event.key === " " || event.altKey;
  browsed = opensMenu ? null : event.target;
  if (event.key !== "Enter") return;
  event.stopPropagation();
  event.preventDefault();
  addChoice(event.target);
}

/** @param {HTMLSelectElement} menu */
function addChoice(menu) {
  const choice = menu.value;
  menu.value = "";
  if (choice) changeTokens(menu, (tokens) => tokens.add(choice));
}

/**
 * @param {Element} control
 * @param {(tokens: Set<string>) => unknown} change
 */
function changeTokens(control, change) {
  const field = control.closest(".rows")?.querySelector("[data-rows]");
  if (!(field instanceof HTMLInputElement)) return;
  const tokens = new Set(field.value.split(" ").filter(Boolean));
  change(tokens);
  field.value = [...tokens].join(" ");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
