// Makes the page look like a new drawing of it, keeping the elements that are in both. So focus and open folds survive.

/** @type {Map<Node, Element>} While a stream's message is being shown: the piece that each placeholder is for. */
const unchanged = new Map();

/**
 * A stream sends a reference to the ids of pieces that the page has already. Those are left as they are.
 * @param {Element} region
 * @param {DocumentFragment} message
 */
export function morphFromStream(region, message) {
  for (const reference of message.querySelectorAll("template[data-same]")) {
    const ids = reference.getAttribute("data-same")?.split(" ") ?? [];
    for (const piece of ids.flatMap((id) => document.getElementById(id) ?? [])) {
      const placeholder = document.createComment("");
      unchanged.set(placeholder, piece);
      reference.before(placeholder);
    }
    reference.remove();
  }
  morphChildren(region, message);
  // These lie within something that is new, and so was put in whole.
  for (const [placeholder, piece] of unchanged) {
    if (placeholder.isConnected) placeholder.parentNode?.replaceChild(piece, placeholder);
  }
  unchanged.clear();
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
export function morph(old, fresh) {
  // Whether a fold or a dialog is open is the user's choice.
  const isUsers = (/** @type {string} */ name) => name === "open" && old.matches("details, dialog");
  for (const { name } of [...old.attributes]) {
    if (!isUsers(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (!isUsers(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  // What a stream has shown is newer than the page around it, unless both go by the page's revision.
  if (!old.matches("[data-stream]:not([data-revised])")) morphChildren(old, fresh);
}

/**
 * @param {Element} parent
 * @param {Element | DocumentFragment} fresh
 */
function morphChildren(parent, fresh) {
  /** @type {Map<string, ChildNode[]>} Each kind's are last first, so that they are taken in order. */
  const spare = new Map();
  for (const child of [...parent.childNodes].filter(isDrawn).reverse()) {
    const kind = kindOf(child);
    if (!spare.get(kind)?.push(child)) spare.set(kind, [child]);
  }
  const children = [...fresh.childNodes].map((wanted) => {
    const piece = unchanged.get(wanted);
    if (piece) {
      spare.delete(kindOf(piece));
      return piece;
    }
    const kept = spare.get(kindOf(wanted))?.pop();
    if (kept instanceof Element && wanted instanceof Element) morph(kept, wanted);
    else if (kept && kept.nodeValue !== wanted.nodeValue) kept.nodeValue = wanted.nodeValue;
    return kept ?? wanted;
  });
  // A piece may have been taken to another parent by now.
  for (const child of [...spare.values()].flat()) if (child.parentNode === parent) child.remove();
  arrange(parent, children);
}

/**
 * Whether the server drew it. What the script adds is the script's to look after.
 * @param {Node} node
 */
function isDrawn(node) {
  return !(node instanceof Element && node.hasAttribute("data-scripted"));
}

/**
 * Only a node of the same kind can stand for another.
 * @param {Node} node
 */
function kindOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const action = node instanceof HTMLButtonElement ? node.value.split("|")[0] : undefined;
  return `${node.nodeName} ${node.getAttribute("id") ?? action ?? node.getAttribute("name") ?? node.classList[0]}`;
}

/**
 * Puts the children in order. Moving the one with the focus would close a phone's keyboard, so the rest move round it.
 * @param {Element} parent
 * @param {ChildNode[]} children
 */
function arrange(parent, children) {
  let next = parent.firstChild;
  for (const child of children) {
    while (next && !isDrawn(next)) next = next.nextSibling;
    if (child === next || child.contains(document.activeElement)) next = child.nextSibling;
    else parent.insertBefore(child, next);
  }
}
