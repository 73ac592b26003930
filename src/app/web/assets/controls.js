// Fields and buttons: how each is known from one drawing of the page to the next, and which belong together.

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field Something that the user fills in. */

const FIELDS = "input:not([type=hidden]), textarea, select";

/**
 * @param {unknown} target
 * @returns {target is Field}
 */
export function isField(target) {
  return target instanceof Element && target.matches(FIELDS);
}

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement}
 */
export function isTickBox(field) {
  return field.type === "checkbox" || field.type === "radio";
}

/** @param {ParentNode} root */
export function fieldsIn(root) {
  return [...root.querySelectorAll(FIELDS)].filter(isField);
}

/**
 * Names a control by what it is for, and not by where it stands. So a row that can move or go needs an id.
 * @param {Field | HTMLButtonElement} control
 */
export function keyOf(control) {
  const parts = [control.type, control.name];
  if (control instanceof HTMLButtonElement || isTickBox(control)) parts.push(control.value);
  if (isField(control) && control.form) parts.push(purposeOf(control.form));
  for (let holder = control.closest("[id]"); holder; holder = holder.parentElement?.closest("[id]") ?? null) {
    parts.push(holder.getAttribute("id") ?? "");
  }
  return parts.join(" ");
}

/**
 * A form with no id is known by its hidden fields, or else by its first button. The buttons of a remark come and go,
 * so they do not count.
 * @param {HTMLFormElement} form
 */
function purposeOf(form) {
  if (form.hasAttribute("id")) return "";
  const hidden = [...form.querySelectorAll("input[type=hidden]")];
  const telling = hidden.length > 0 ? hidden : [form.querySelector("button:not(.remark *)")];
  return telling.map((control) => control?.getAttribute("value")).join(" ");
}

/** @param {string} key */
export function findField(key) {
  return fieldsIn(document).find((field) => keyOf(field) === key);
}

/** @param {string} key */
export function isOnPage(key) {
  const controls = [...document.querySelectorAll("button"), ...fieldsIn(document)];
  return controls.some((control) => keyOf(control) === key);
}

/** @param {Field} field */
export function valueOf(field) {
  return isTickBox(field) ? String(field.checked) : field.value;
}

/**
 * The value that the server gave the field.
 * @param {Field} field
 */
export function givenValueOf(field) {
  if (field instanceof HTMLSelectElement) {
    const options = [...field.options];
    return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
  }
  const given = field.defaultValue;
  return isTickBox(field) ? String(field.defaultChecked) : given.replaceAll("\r\n", "\n");
}

/**
 * @param {Field} field
 * @param {string} value
 */
export function setValue(field, value) {
  // Setting even the same value would move the caret.
  if (valueOf(field) === value) return;
  if (field instanceof HTMLSelectElement) {
    chooseOption(field, value);
  } else if (field.type === "checkbox" || field.type === "radio") {
    /** @type {HTMLInputElement} */ (field).checked = value === "true";
  } else {
    field.value = value;
  }
}

/**
 * A choice that is no longer offered gives way to the server's. Where that would do harm, as by making a whisper public,
 * `data-if-gone` has the words to show for it, and it stays chosen.
 * @param {HTMLSelectElement} select
 * @param {string} value
 */
function chooseOption(select, value) {
  const isOffered = () => [...select.options].some((option) => option.value === value);
  if (!isOffered() && select.dataset.ifGone) select.add(new Option(select.dataset.ifGone, value));
  select.value = isOffered() ? value : givenValueOf(select);
}

/** @param {HTMLFormElement | null} form */
export function isPosted(form) {
  return form?.getAttribute("method") === "post";
}

/**
 * Whether the form's fields show something stored, and so could be mistaken for saved.
 * @param {HTMLFormElement | null} form
 */
export function showsStored(form) {
  return isPosted(form) && Boolean(form?.matches("[data-auto], [data-stored]"));
}

/** @param {Element} control */
function groupOf(control) {
  return control.closest("[data-group]");
}

/**
 * The fields that a button sends. One that is in a group leaves the other groups' fields alone.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 */
export function fieldsOf(form, button) {
  const group = button && groupOf(button);
  return fieldsIn(form).filter((field) => !group || [group, null].includes(groupOf(field)));
}

/**
 * The buttons that Enter in a field could mean: those of its group, or else of its form.
 * @param {Field} field
 */
export function buttonsBeside(field) {
  const all = [...(field.form?.querySelectorAll("button") ?? [])];
  const beside = all.filter((button) => button.type === "submit" && groupOf(button) === groupOf(field));
  const marked = beside.filter((button) => button.hasAttribute("data-enter"));
  return marked.length > 0 ? marked : beside;
}

/**
 * Opens whatever something is folded away in.
 * @param {Element} field
 */
export function unfold(field) {
  for (let fold = field.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
    fold.open = true;
  }
}

/**
 * Whether something has a place on the page, and so is not hidden or in a tab that is shut.
 * @param {Element | null} element
 */
export function isDisplayed(element) {
  return Boolean(element?.getClientRects().length);
}
