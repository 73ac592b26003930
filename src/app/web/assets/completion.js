// Offers the words that could finish the last one in a field with `data-completions`. Tab takes the first.

const MOST_OFFERED = 8;

let latest = new AbortController();

export function watchCompletion() {
  document.addEventListener("input", ({ target }) => isCompleted(target) && void offer(target));
  document.addEventListener("submit", withdraw);
  document.addEventListener("keydown", (event) => {
    if (!isCompleted(event.target)) return;
    const first = document.querySelector("#completions button");
    if (event.key === "Escape") withdraw();
    if (event.key !== "Tab" || event.shiftKey || !first) return;
    event.preventDefault();
    finish(event.target, first.textContent ?? "");
  });
}

/**
 * @param {unknown} target
 * @returns {target is HTMLInputElement}
 */
function isCompleted(target) {
  return target instanceof HTMLInputElement && target.hasAttribute("data-completions");
}

function withdraw() {
  latest.abort();
  document.getElementById("completions")?.remove();
}

/** @param {HTMLInputElement} field */
async function offer(field) {
  withdraw();
  if (field.value.trim() === "") return;
  latest = new AbortController();
  const address = `${field.dataset.completions}?${new URLSearchParams({ line: field.value })}`;
  const answer = fetch(address, { signal: latest.signal }).then((response) => (response.ok ? response.json() : []));
  /** @type {string[]} Typing goes on as well without them. */
  const words = await answer.catch(() => []);
  if (words.length === 0) return;

  const list = Object.assign(document.createElement("div"), { id: "completions", role: "status" });
  list.toggleAttribute("data-scripted");
  for (const word of words.slice(0, MOST_OFFERED)) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: word, tabIndex: -1 });
    button.addEventListener("click", () => finish(field, word));
    list.append(button);
  }
  field.form?.append(list);
}

/**
 * @param {HTMLInputElement} field
 * @param {string} word
 */
function finish(field, word) {
  field.value = `${field.value.replace(/[^\s;]*$/, "")}${word} `;
  field.focus();
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
