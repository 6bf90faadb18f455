// Keeps what is typed in any box with `data-draft="key"` on the server, which does all merging (accounts/drafts/).
// A key that begins with # is added to the page's path.
// Words that the server has not confirmed wait in localStorage, and the next page to open sends them.
"use strict";

const drafts = (() => {
  const PAUSE_MS = 800;
  const RETRY_MS = 3000;
  const GIVE_UP_MS = 15000;
  // The version of a draft that was never written.
  const NO_DRAFT = "0";
  const user = document.body.dataset.user;
  const storagePrefix = `draft/${user}/`;
  const writer = crypto.getRandomValues(new Uint32Array(3)).join("");

  // By key, not by box: a live update may replace the box.
  const known = new Map();
  let edits = 0;
  let timer = null;
  let queue = Promise.resolve();
  let trouble = "";
  // What the next exchange has to do besides saving: read the drafts again, and send what earlier pages left.
  let outdated = false;
  let leftovers = true;

  const keyOf = (box) => box.dataset.draft?.replace(/^#/, `${location.pathname}#`);
  const storageKeyOf = (draft) => `${storagePrefix}${writer}${draft.key}`;
  const about = (draft) => ({ key: draft.key, version: draft.version, writer, edit: draft.edit });
  const editOf = (draft) => ({ ...about(draft), text: draft.text });

  // A browser may forbid storage, or have none left. The server is still tried.
  function withStorage(use) {
    try {
      return use(localStorage);
    } catch {
      return undefined;
    }
  }

  function keepLocally(draft) {
    withStorage((storage) => {
      if (draft.unsaved) storage.setItem(storageKeyOf(draft), JSON.stringify(editOf(draft)));
      else storage.removeItem(storageKeyOf(draft));
    });
  }

  // The first release kept bare text, under an encounter's id or a page's path.
  function readStored(storageKey, value) {
    const name = storageKey.slice(storagePrefix.length);
    if (/^\d+\//.test(name)) return JSON.parse(value);
    return { key: name.includes("/") ? `/${name}` : `/e/${name}/`, text: value };
  }

  function show(draft, text) {
    const { box } = draft;
    draft.text = text;
    if (box.value === text) return;
    box.value = text;
    label(draft);
    box.dispatchEvent(new Event("draft", { bubbles: true }));
    if (text) box.closest("details")?.setAttribute("open", "");
  }

  // Whether the box's draft has yet to be read.
  function attach(box) {
    const key = keyOf(box);
    const draft = known.get(key);
    if (draft?.box === box) return false;
    // With a version, the server drew the draft into the box. Without, the box holds what a draft would replace.
    const version = box.dataset.version ?? "";
    const blank = version ? "" : box.defaultValue;
    if (draft) {
      const redrawn = draft.blank !== blank;
      const text = draft.unsaved || draft.text !== draft.blank ? draft.text : blank;
      show(Object.assign(draft, { box, blank }), text);
      return redrawn;
    }
    const fresh = { key, box, version, blank, edit: edits };
    known.set(key, fresh);
    // Either someone typed before this script came, or the browser put back a past visit's text, which may be outdated.
    if (box.value !== box.defaultValue && box === document.activeElement) noteEdit(fresh, box.value);
    else show(fresh, box.defaultValue);
    return !version;
  }

  function attachAll() {
    const unread = [...document.querySelectorAll("[data-draft]")].map(attach).includes(true);
    for (const draft of known.values()) {
      if (!draft.box.isConnected && !draft.unsaved) known.delete(draft.key);
    }
    return unread;
  }

  // Or a draft in place of saved words would pass for saved.
  function label({ box, text, blank }) {
    if (box.nextElementSibling?.matches(".unsent")) box.nextElementSibling.remove();
    if (!blank || text === blank) return;
    const textContent = "This is your draft. It is not saved for others yet.";
    box.after(Object.assign(document.createElement("small"), { className: "unsent", textContent }));
  }

  function noteEdit(draft, text) {
    Object.assign(draft, { text, edit: ++edits, unsaved: true });
    keepLocally(draft);
    syncIn(PAUSE_MS);
  }

  async function ask(method, query, edit) {
    const body = edit && JSON.stringify(edit);
    const answer = await fetch(`/api/drafts/?${new URLSearchParams({ user, ...query })}`, {
      method,
      body,
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      // This outlives the tab, but browsers allow it only for small requests.
      keepalive: document.hidden && body?.length < 10000,
      signal: AbortSignal.timeout(GIVE_UP_MS),
    });
    if (answer.ok) return answer.json();
    const refusal = [400, 413].includes(answer.status) && (await answer.json()).problems[0].message;
    throw Object.assign(new Error(answer.statusText), { signedOut: answer.status === 401, refusal });
  }

  async function sendLeftovers() {
    const entries = withStorage((storage) => Object.entries(storage)) ?? [];
    for (const [storageKey, value] of entries) {
      if (!storageKey.startsWith(storagePrefix) || storageKey.startsWith(storagePrefix + writer)) continue;
      try {
        await ask("PUT", {}, readStored(storageKey, value));
        if (localStorage.getItem(storageKey) === value) localStorage.removeItem(storageKey);
      } catch (error) {
        if (!error.refusal) throw error;
      }
      outdated = true;
    }
  }

  async function save(draft) {
    const sent = editOf(draft);
    const { posts } = draft;
    const stored = await ask("PUT", {}, sent);
    if (draft.posts !== posts) return;
    const merged = stored.text !== sent.text;
    // Unless what was typed meanwhile can follow the merged text, the old version stands and the server merges again.
    if (merged && !draft.text.startsWith(sent.text)) return;
    if (merged) show(draft, (stored.text || draft.blank) + draft.text.slice(sent.text.length));
    Object.assign(draft, { version: stored.version, unsaved: draft.edit !== sent.edit });
    keepLocally(draft);
  }

  // A version begins with a count that only grows, unless the site has been restored from a backup.
  function isAhead(version, stored) {
    const count = parseInt(version, 10);
    return count > 0 && version !== stored && count >= parseInt(stored, 10);
  }

  async function read() {
    const asked = [...known.values()].filter((draft) => draft.box.isConnected).map((draft) => [draft, draft.edit]);
    if (!asked.length) return;
    let under = asked[0][0].key;
    while (!asked.every(([draft]) => draft.key.startsWith(under))) under = under.slice(0, -1);
    const { results } = await ask("GET", { under });
    for (const [draft, edit] of asked) {
      if (draft.unsaved || draft.edit !== edit) continue;
      const stored = results.find((each) => each.key === draft.key);
      if (draft.text !== draft.blank && isAhead(draft.version, stored?.version ?? NO_DRAFT)) {
        // With no version to build on, the server keeps the words of both.
        draft.version = "";
        noteEdit(draft, draft.text);
        continue;
      }
      if (stored && stored.version !== draft.version) show(draft, stored.text || draft.blank);
      draft.version = stored?.version ?? (draft.version || NO_DRAFT);
    }
  }

  async function exchange() {
    let failure = null;
    try {
      if (leftovers) await sendLeftovers();
      leftovers = false;
      for (const draft of known.values()) {
        try {
          if (draft.unsaved) await save(draft);
        } catch (error) {
          if (!error.refusal) throw error;
          // One draft that is refused must not hold up the others.
          failure = error;
        }
      }
      if (outdated) await read();
      outdated = false;
    } catch (error) {
      failure = error;
    }
    report(failure);
    if (failure && !failure.refusal) syncIn(RETRY_MS);
  }

  function report(failure) {
    const atRisk = failure && [...known.values()].some((draft) => draft.unsaved);
    if (atRisk && failure.signedOut) trouble = saySignedOut();
    else if (atRisk) {
      const cause = failure.refusal || "The site could not be reached, and this page will keep trying.";
      trouble = sayTrouble(`Your words are saved only on this device for now. ${cause}`);
    } else if (!failure) {
      unsayTrouble(trouble);
      trouble = "";
    }
  }

  function sync() {
    clearTimeout(timer);
    timer = null;
    queue = queue.then(exchange);
  }

  function syncIn(delay) {
    timer ??= setTimeout(sync, delay);
  }

  // Fetch what other tabs and devices have written.
  function refresh() {
    outdated = true;
    if (user) sync();
  }

  // For a page that hears the version anyway, so that it need not ask.
  function expect(box, version) {
    if (known.get(keyOf(box))?.version !== version) refresh();
  }

  // The site has taken `text` from this box. What was typed after it stays, as new words that build on no version.
  function posted(box, text) {
    const draft = known.get(keyOf(box));
    if (!draft) return;
    if (draft.text.startsWith(text)) show(draft, draft.text.slice(text.length).trimStart());
    Object.assign(draft, { version: "", edit: ++edits, unsaved: draft.text !== "", posts: (draft.posts ?? 0) + 1 });
    keepLocally(draft);
    refresh();
  }

  if (user) {
    attachAll();
    // Even a draft that was drawn into the page is read: the page may have come from the browser's cache.
    outdated = true;
    sync();
    new MutationObserver(() => attachAll() && refresh()).observe(document.body, { childList: true, subtree: true });

    document.addEventListener("input", ({ target }) => {
      if (target.dataset.draft) noteEdit(known.get(keyOf(target)), target.value);
    });
    document.addEventListener("formdata", ({ target, formData }) => {
      for (const box of target.elements) {
        const draft = known.get(keyOf(box));
        if (draft) formData.append("_draft", JSON.stringify([box.name, about(draft)]));
      }
    });
    document.addEventListener("visibilitychange", () => (document.hidden ? sync() : refresh()));
    for (const moment of ["focus", "online"]) addEventListener(moment, refresh);
    addEventListener("pageshow", (event) => event.persisted && refresh());
    // The refusal may be that another tab has written more.
    document.addEventListener("htmx:afterRequest", ({ detail }) => [400, 409].includes(detail.xhr.status) && refresh());
  }

  return { expect, posted };
})();
