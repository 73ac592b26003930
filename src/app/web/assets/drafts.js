// What has been typed, ticked or chosen, and not yet accepted by the server. A field shows its draft if it has one, and
// otherwise what the server gave it. Drafts outlast every redrawing of the page, and a reload.
import { fieldsIn, givenValueOf, isPosted, keyOf, setValue, valueOf } from "./controls.js";
import { keep, keysWith, recall } from "./storage.js";

/**
 * @typedef {object} Draft
 * @property {string} typed
 * @property {string} base What the server had given the field when the typing began.
 * @property {number} time When it was last typed in.
 * @property {string} [request] The id of the request that was to save it.
 * @property {boolean} [isStranded] It was refused, or left over from an earlier visit, so nothing is about to save it.
 */

const PREFIX = "novus-draft ";
const LONGEST_KEPT_MS = 7 * 24 * 60 * 60 * 1000;

/** @type {Map<string, Draft>} This page's, by their fields' keys. */
const drafts = new Map();

/**
 * @param {string} path
 * @param {string} key
 */
function storageKey(path, key) {
  return `${PREFIX}${path} ${key}`;
}

/** Takes up what was typed on an earlier visit to this page, and lets old drafts of any page go. */
export function recallDrafts() {
  const ownPrefix = storageKey(location.pathname, "");
  for (const stored of keysWith("localStorage", PREFIX)) {
    /** @type {Draft | undefined} */
    const draft = recall("localStorage", stored);
    if (!draft || Date.now() - draft.time > LONGEST_KEPT_MS) keep("localStorage", stored, undefined);
    else if (stored.startsWith(ownPrefix)) drafts.set(stored.slice(ownPrefix.length), { ...draft, isStranded: true });
  }
}

/** @param {import("./controls.js").Field} field */
export function draftOf(field) {
  return drafts.size > 0 ? drafts.get(keyOf(field)) : undefined;
}

/** @param {import("./controls.js").Field} field */
export function noteDraft(field) {
  if (field.type === "file") return;
  const key = keyOf(field);
  const draft = { typed: valueOf(field), base: drafts.get(key)?.base ?? givenValueOf(field), time: Date.now() };
  drafts.set(key, draft);
  // Any other form keeps its fields in the page's address.
  if (isPosted(field.form)) keep("localStorage", storageKey(location.pathname, key), draft);
}

/**
 * @param {string} key
 * @param {Draft} draft One that was dropped.
 */
export function putBackDraft(key, draft) {
  drafts.set(key, { ...draft, isStranded: true });
  keep("localStorage", storageKey(location.pathname, key), draft);
}

/**
 * Notes that the user has seen what is now stored, and means to write over it.
 * @param {import("./controls.js").Field} field
 */
export function rebaseDraft(field) {
  const draft = draftOf(field);
  if (draft) draft.base = givenValueOf(field);
}

/** @param {string} key */
export function dropDraft(key) {
  drafts.delete(key);
  keep("localStorage", storageKey(location.pathname, key), undefined);
}

/**
 * Lets go of drafts that the server has accepted, unless more has been typed since they were sent.
 * @param {string} path The page that they were typed on.
 * @param {Record<string, string>} sent
 */
export function acceptDrafts(path, sent) {
  for (const [key, value] of Object.entries(sent)) {
    const stored = storageKey(path, key);
    if (recall("localStorage", stored)?.typed === value) keep("localStorage", stored, undefined);
    const draft = path === location.pathname ? drafts.get(key) : undefined;
    if (draft?.typed === value) drafts.delete(key);
    else if (draft) draft.base = value;
  }
}

/**
 * Notes which request carries some drafts, in case the tab is closed before its answer comes.
 * @param {string} page The address that they were typed at.
 * @param {Record<string, string>} sent
 * @param {string} request
 */
export function noteSending(page, sent, request) {
  for (const [key, value] of Object.entries(sent)) {
    const stored = storageKey(new URL(page).pathname, key);
    const draft = recall("localStorage", stored);
    if (draft?.typed === value) keep("localStorage", stored, { ...draft, request });
  }
}

/** Lets go of drafts that a closed tab did save, though it never heard so. Says whether there were any. */
export async function dropSavedDrafts() {
  let hasDropped = false;
  for (const [key, draft] of [...drafts].filter(([, { request }]) => request)) {
    const receipt = fetch(`/receipts/${draft.request}`).then((response) => response.json());
    const isSaved = await receipt.catch(() => false);
    if (!isSaved || drafts.get(key) !== draft) continue;
    dropDraft(key);
    hasDropped = true;
  }
  return hasDropped;
}

/** @param {string[]} keys */
export function strandDrafts(keys) {
  for (const key of keys) {
    const draft = drafts.get(key);
    if (draft) draft.isStranded = true;
  }
}

/**
 * Whether a field has a draft, and what is stored has become some third thing since the typing began.
 * @param {import("./controls.js").Field} field
 */
export function isOvertaken(field) {
  const draft = draftOf(field);
  return Boolean(draft && [draft.base, draft.typed].every((value) => value.trim() !== givenValueOf(field).trim()));
}

/** Puts each field's draft in it, or else what the server gave it. */
export function fillFields() {
  for (const field of fieldsIn(document).filter(({ type }) => type !== "file")) {
    const draft = draftOf(field);
    const isSavedAfterAll = draft?.isStranded && draft.typed.trim() === givenValueOf(field).trim();
    const wasTakenBack = draft && draft.typed === draft.base && isOvertaken(field);
    if (isSavedAfterAll || wasTakenBack) dropDraft(keyOf(field));
    setValue(field, draftOf(field)?.typed ?? givenValueOf(field));
  }
}
