// The live encounter page: polling, patching in what changed, and keeping what is being typed.
"use strict";

const POLL_MS = 2000;
const $ = (id) => document.getElementById(id);
const prose = $("prose");

// Each part's HTML as the server sent it. A part that comes again unchanged is left alone.
const sent = new WeakMap();
const remember = (root) => [root, ...root.querySelectorAll("[data-keyed] > [id]")].forEach((part) => sent.set(part, part.outerHTML));
remember($("encounter"));

function patch(old, fresh, reset) {
  const parts = [...fresh.children].map((part) => {
    const twin = part.id && old.querySelector(`:scope > [id="${part.id}"]`);
    if (twin && part.hasAttribute("data-keyed")) return patch(twin, part, reset);
    if (twin && !reset && sent.get(twin) === part.outerHTML) return twin;
    remember(part);
    if (twin && !reset) carryOver(twin, part);
    return part;
  });
  [...old.childNodes].filter((part) => !parts.includes(part)).forEach((part) => part.remove());
  parts.forEach((part, place) => old.children[place] === part || old.insertBefore(part, old.children[place] ?? null));
  return old;
}

function carryOver(old, fresh) {
  const same = (element) => (fresh.id === element.id ? fresh : fresh.querySelector(`[id="${CSS.escape(element.id)}"]`));
  for (const box of [old, ...old.querySelectorAll("details[id]")]) if (box.open) same(box)?.setAttribute("open", "");
  for (const field of old.querySelectorAll("input, select, textarea")) {
    const ticks = field.type === "radio" || field.type === "checkbox";
    // A tick follows its value, not its place: the list of targets may have changed.
    const twin = [...fresh.querySelectorAll(`[name="${CSS.escape(field.name)}"]`)].find((each) => !ticks || each.value === field.value);
    // Where the chosen target has gone, the new default stands.
    if (!twin || (field.type === "radio" && !field.checked)) continue;
    if (ticks) twin.checked = field.checked;
    else if (!twin.options || [...twin.options].some((option) => option.value === field.value)) twin.value = field.value;
  }
}

let behind = false;
const isTyping = (region) => region.contains(document.activeElement) && document.activeElement.matches("input[type=text], textarea, select");

htmx.defineExtension("patch", {
  handleSwap(style, target, fragment) {
    if (style !== "patch") return false;
    const took = fragment.querySelector("#pulse > i")?.dataset.took;
    const focused = document.activeElement.id;
    const newest = document.querySelector("#log .post");
    for (const fresh of [...fragment.children]) {
      const region = $(fresh.id);
      if (!region) continue;
      if (!took && isTyping(region)) behind = true;
      else htmx.process(patch(region, fresh, took && $("turn").contains(region)));
    }
    const pulse = $("pulse").firstElementChild.dataset;
    if (Boolean(pulse.plays) !== Boolean(prose)) location.reload();
    document.title = pulse.title;
    const post = document.querySelector("#log .post");
    if (post && post !== newest) $("announcer").textContent = post.querySelector(".lines, .prose")?.textContent ?? "";
    if (took) afterStep(took);
    else if (focused && document.activeElement.id !== focused) $(focused)?.focus({ preventScroll: true });
    return [];
  },
});

function afterStep(took) {
  if (took === "prose") {
    drafts.posted(prose.dataset.draft, prose.value);
    $("preview").replaceChildren();
  }
  $("turn").focus({ preventScroll: true });
  // What just happened stands at the top of the panel, with the next choices under it.
  const top = $("turn-title").getBoundingClientRect().top;
  if (top < 0 || top > innerHeight / 2) $("turn").scrollIntoView();
}

const refresh = () => htmx.trigger("#refresher", "refresh");

document.addEventListener("focusout", () => {
  // After a pause, so that the tap which took the focus lands on what it was aimed at.
  if (behind) setTimeout(refresh, 500);
  behind = false;
});

async function poll() {
  if (document.visibilityState !== "visible") return;
  const answer = await fetch($("pulse").firstElementChild.dataset.poll, { credentials: "omit" }).catch(() => null);
  if (answer?.status === 205) refresh();
}
setInterval(poll, POLL_MS);
document.addEventListener("visibilitychange", poll);

document.addEventListener("htmx:configRequest", (event) => {
  // htmx noted the address when the page loaded, and a finished turn changes it.
  if (event.target.matches("#refresher, #turn")) event.detail.path = location.pathname + location.search;
});

if (prose) {
  $("turn").addEventListener("click", (event) => {
    // The menu is drawn again between the two clicks of a double click, so the second would press something else.
    if (event.detail > 1 && event.target.closest("button[name=step]")) event.preventDefault();
    // An option that unfolds brings its button into view.
    const option = event.target.closest("details.option > summary")?.parentElement;
    if (option) requestAnimationFrame(() => option.scrollIntoView({ block: "nearest" }));
    if (event.target.closest("#problems") && !event.target.closest("a")) $("problems").replaceChildren();
  });
  $("turn").addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.target.closest(".option")?.querySelector("button[name=step]").click();
  });
}
