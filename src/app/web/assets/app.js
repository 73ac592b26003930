// Submits forms without leaving the page, keeps focus and typing across updates, and follows live streams.

/** A stream that has been silent for this long, keep-alives included, is taken for dead. */
const SILENCE_MS = 40_000;

/** @type {Promise<void>} Submissions go one at a time, so that each names the revision that the last one made. */
let queue = Promise.resolve();
/** @type {{ source: EventSource, url: string, heard: number } | undefined} */
let stream;
/** @type {string | undefined} A stream that has said all that it has to. */
let finished;
/** @type {number | undefined} */
let typing;

/**
 * @param {Node} node
 * @returns {node is HTMLInputElement | HTMLTextAreaElement}
 */
function isTyped(node) {
  return node instanceof HTMLTextAreaElement || (node instanceof HTMLInputElement && node.type !== "hidden");
}

/**
 * Makes `old` look like `fresh`, leaving alone what the user has typed, chosen or opened.
 * @param {Element} old
 * @param {Element} fresh
 */
function morph(old, fresh) {
  const chosen = old instanceof HTMLSelectElement && "touched" in old.dataset ? old.value : undefined;
  const kept = old instanceof HTMLDetailsElement ? "open" : "data-touched";
  for (const { name } of [...old.attributes]) {
    if (name !== kept && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name !== kept && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  // What a stream has shown is newer than the page around it.
  if (old.hasAttribute("data-stream") && !fresh.hasChildNodes()) return;
  morphChildren(old, fresh);
  if (old instanceof HTMLSelectElement && fresh instanceof HTMLSelectElement) {
    const wanted = chosen ?? old.querySelector("[selected]")?.getAttribute("value");
    const index = [...old.options].findIndex((option) => option.value === wanted);
    old.selectedIndex = Math.max(index, 0);
  }
}

/**
 * @param {Element} parent
 * @param {Element | DocumentFragment} fresh
 */
function morphChildren(parent, fresh) {
  const idOf = (/** @type {Node} */ node) => (node instanceof Element ? (node.getAttribute("id") ?? "") : "");
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map(idOf));
  let next = parent.firstChild;
  for (const node of wanted) {
    // Moving an element would take the focus from it, so what is in its way is removed instead.
    let match = next;
    while (match && (idOf(match) !== idOf(node) || match.nodeName !== node.nodeName)) {
      match = idOf(node) || (idOf(match) && !ids.has(idOf(match))) ? match.nextSibling : null;
    }
    if (!match) {
      parent.insertBefore(node, next);
      continue;
    }
    while (next && next !== match) {
      const passed = next;
      next = next.nextSibling;
      passed.remove();
    }
    next = match.nextSibling;
    if (match instanceof Element && node instanceof Element) morph(match, node);
    else if (match.nodeValue !== node.nodeValue) match.nodeValue = node.nodeValue;
  }
  while (next) {
    const spare = next;
    next = next.nextSibling;
    spare.remove();
  }
}

/**
 * Keeps the keyboard's place when the control that had it has gone.
 * @param {() => void} change
 */
function keepingFocus(change) {
  const before = document.activeElement;
  const region = before?.closest("section[id]")?.getAttribute("id");
  change();
  if (region && before && (!before.isConnected || before.matches(":disabled"))) {
    const section = document.getElementById(region);
    const place = section?.querySelector("[autofocus]") ?? (before.isConnected ? before.closest("li") : section);
    if (place instanceof HTMLElement) {
      if (place.tabIndex < 0) place.tabIndex = -1;
      place.focus({ preventScroll: true });
    }
  }
}

/**
 * @param {Iterable<Node> | string} content
 * @param {string} [kind]
 */
function notify(content, kind = "") {
  const notice = document.getElementById("notice");
  if (!notice) return;
  notice.className = kind;
  notice.replaceChildren(...(typeof content === "string" ? [content].filter(Boolean) : content));
}

function follow() {
  const region = document.querySelector("[data-stream]");
  // A hidden tab lets its stream go: a browser has few connections, and a phone's would die asleep anyway.
  const url = document.hidden ? undefined : (region?.getAttribute("data-stream") ?? undefined);
  const isAlive = stream && stream.source.readyState !== EventSource.CLOSED && Date.now() - stream.heard < SILENCE_MS;
  if (stream?.url === url && isAlive) return;
  stream?.source.close();
  stream = undefined;
  if (!url || url === finished) return;
  const own = { source: new EventSource(url), url, heard: Date.now() };
  stream = own;
  own.source.addEventListener("message", ({ data }) => {
    const template = document.createElement("template");
    template.innerHTML = data;
    const target = document.querySelector("[data-stream]");
    if (target) keepingFocus(() => morphChildren(target, template.content));
    document.body.classList.remove("offline");
  });
  for (const name of ["message", "alive"]) own.source.addEventListener(name, () => (own.heard = Date.now()));
  own.source.addEventListener("done", () => {
    finished = url;
    own.source.close();
  });
  own.source.addEventListener("error", () => {
    own.source.close();
    document.body.classList.add("offline");
  });
}

/**
 * Sends a request, and again while the server is away if that is safe.
 * @param {URL} url
 * @param {RequestInit} init
 * @param {number} tries
 * @returns {Promise<Response>}
 */
async function send(url, init, tries) {
  try {
    return await fetch(url, init);
  } catch (error) {
    if (tries <= 1) throw error;
    await new Promise((resolve) => setTimeout(resolve, 1000));
    return send(url, init, tries - 1);
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {FormData} data
 * @param {boolean} isTyping It is a check of what is being typed, so the form is left as it is.
 */
async function submit(form, data, isTyping) {
  const url = new URL(form.getAttribute("action") ?? location.href, location.href);
  const fields = new URLSearchParams();
  /** @type {BodyInit} */
  let body = fields;
  for (const [name, value] of data) {
    if (typeof value === "string") fields.append(name, value);
    else if (form.hasAttribute("data-binary")) body = value;
    else fields.append(name, new TextDecoder("utf-8", { fatal: true }).decode(await value.arrayBuffer()));
    if (typeof value !== "string") fields.append("file", value.name);
  }
  const isPost = form.getAttribute("method") === "post";
  const main = document.querySelector("main");
  if (isPost) {
    fields.set("revision", form.getAttribute("data-revision") ?? main?.dataset.revision ?? "");
    fields.set("request", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  } else url.search = fields.toString();
  const response = await send(url, isPost ? { method: "POST", body } : {}, form.closest("#table") ? 15 : 1);
  if (response.redirected) return location.assign(response.url);

  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [fresh, notice] = [page.querySelector("main:not(.failure)"), page.getElementById("notice")];
  notify([...(notice?.childNodes ?? [])], notice?.className);
  if (response.ok && isPost && !isTyping && !form.hasAttribute("data-keep")) forget(form, data);
  if (fresh && main) {
    keepingFocus(() => morph(main, fresh));
    document.title = page.title;
    if (!isPost) history.replaceState(null, "", url);
  }
  follow();
}

/**
 * Hands a form's controls back to the page, unless more has been typed since they were sent.
 * @param {HTMLFormElement} form
 * @param {FormData} sent
 */
function forget(form, sent) {
  const controls = [...form.querySelectorAll("input, textarea, select")];
  const isText = (/** @type {Element} */ it) => isTyped(it) && !["checkbox", "radio", "file"].includes(it.type);
  if (controls.some((it) => isTyped(it) && isText(it) && !sent.getAll(it.name).includes(it.value))) return;
  for (const control of controls) control.removeAttribute("data-touched");
  HTMLFormElement.prototype.reset.call(form);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
function enqueue(form, submitter) {
  clearTimeout(typing);
  const data = new FormData(form, submitter);
  const isTyping = !submitter && form.hasAttribute("data-live");
  document.body.classList.add("busy");
  const done = queue
    .then(() => submit(form, data, isTyping))
    .catch((error) => {
      const isFile = [...data.values()].some((value) => value instanceof File) && /decode|encoded/i.test(error.message);
      notify(isFile ? "That file is not UTF-8 text; save it as UTF-8." : "The server cannot be reached.", "bad");
    })
    .finally(() => queue === done && document.body.classList.remove("busy"));
  queue = done;
}

document.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement)) return;
  event.preventDefault();
  const question = event.submitter?.dataset.confirm;
  if (!question || confirm(question)) enqueue(event.target, event.submitter);
});

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement) target.dataset.touched = "";
  const form = target instanceof Element && target.closest("form[data-auto]");
  if (form instanceof HTMLFormElement && form.reportValidity()) enqueue(form, null);
});

document.addEventListener("input", ({ target }) => {
  const form = target instanceof Element && target.closest("form[data-live]");
  if (!(form instanceof HTMLFormElement)) return;
  clearTimeout(typing);
  typing = setTimeout(() => enqueue(form, null), 250);
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("[data-print]")) print();
  if (target.closest("#notice") && !getSelection()?.toString()) notify("");
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && notify(""));
document.addEventListener("visibilitychange", follow);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
setInterval(follow, 1000);
follow();
