// The live encounter page: polling, patching in what changed, and keeping what is being typed.
"use strict";

const POLL_MS = 2000;
const $ = (id) => document.getElementById(id);
const prose = $("prose");

// Each part's HTML as the server sent it. A part that comes again unchanged is left alone.
const sent = new WeakMap();

function remember(root) {
  for (const part of [root, ...root.querySelectorAll("[data-keyed] > [id]")]) sent.set(part, part.outerHTML);
}

remember($("encounter"));
hold.allUndimmed();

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
  for (const box of [old, ...old.querySelectorAll("details[id]")])
    if (box.open) same(box)?.setAttribute("open", "");
  if (old.querySelector(".actions[open]") && old.matches(".post")) fresh.querySelector(".actions").open = true;
  for (const field of old.querySelectorAll("input:not([type=hidden]), select, textarea")) {
    const ticks = field.type === "radio" || field.type === "checkbox";
    // A tick follows its value, not its place: the list of targets may have changed.
    const namesakes = [...fresh.querySelectorAll(`[name="${CSS.escape(field.name)}"]`)];
    const twin = namesakes.find((each) => !ticks || each.value === field.value);
    // Where the chosen target has gone, the new default stands.
    if (!twin || (field.type === "radio" && !field.checked)) continue;
    if (ticks) twin.checked = field.checked;
    else if (!twin.options || [...twin.options].some(({ value }) => value === field.value)) twin.value = field.value;
  }
}

let behind = false;
const isTyping = (region) =>
  region.contains(document.activeElement) && document.activeElement.matches("input[type=text], textarea, select");

// The turn's form as it was last sent, and whether it is still unknown what became of it.
let lastSent = null;
let unanswered = false;
const answersOf = (form) => JSON.stringify([...form].filter(([name]) => !/^(_draft|csrfmiddlewaretoken)$/.test(name)));

// One's own step resets the menu. The function returned puts back what was typed into the options not pressed.
function keepOtherWords() {
  const pressed = lastSent.get("step").split(" ")[0];
  const typed = [...$("turn").querySelectorAll(".option input[type=text]")]
    .filter((field) => field.value !== field.defaultValue && !field.name.startsWith(`${pressed}.`));
  return () => typed.forEach(({ id, value }) => $(id) && ($(id).value = value));
}

function update(fragment) {
  const { took, posted } = fragment.querySelector("#pulse > i")?.dataset ?? {};
  const focused = document.activeElement;
  const newest = document.querySelector("#log .post");
  const holdMoved = hold.watch();
  const putBack = steady.watch();
  // Someone who has gone back to writing, or who pressed a button on the board, keeps their place.
  const typedSince = took && prose && prose.value !== lastSent.get(prose.name);
  const stays = !took || typedSince || lastSent.get("step").startsWith("board ");
  const restoreWords = took && keepOtherWords();
  const box = posted ? $("turn").elements[posted] : null;
  if (box) drafts.posted(box, lastSent.get(posted));
  if (prose && box === prose) $("preview").replaceChildren();
  for (const fresh of [...fragment.children]) {
    const region = $(fresh.id);
    if (!region) continue;
    if (!took && isTyping(region)) behind = true;
    else htmx.process(patch(region, fresh, took && $("turn").contains(region)));
  }
  if (took) restoreWords();
  const pulse = $("pulse").firstElementChild.dataset;
  if (pulse.role !== $("encounter").dataset.role) return location.reload();
  if (prose) drafts.expect(prose, pulse.draftVersion);
  const whisper = document.querySelector("[data-draft='#whisper']");
  if (whisper) drafts.expect(whisper, pulse.whisperVersion);
  document.title = pulse.title;
  const post = document.querySelector("#log .post");
  if (post && post !== newest) $("announcer").textContent = post.querySelector(".prose, summary")?.innerText ?? "";
  document.dispatchEvent(new Event("encounter:updated"));
  if (!stays) showStep(box?.dataset.draft === "#talk" && post);
  else {
    putBack();
    if (focused.id && document.activeElement.id !== focused.id) $(focused.id)?.focus({ preventScroll: true });
  }
  if (took) hold.all();
  else holdMoved();
}

htmx.defineExtension("patch", {
  handleSwap(style, target, fragment) {
    if (style !== "patch") return false;
    update(fragment);
    return [];
  },
});

// `talk` is the post, if the step was talk: the turn panel does not show that.
function showStep(talk) {
  steady.release();
  $("turn").focus({ preventScroll: true });
  if (talk) return talk.scrollIntoView({ block: "nearest" });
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

// Asking takes no step, so it is safe to go on until the site answers, or the form is sent again.
// `cause` is a notice of why the site could not save, if it said.
async function askWhatHappened(form, cause) {
  const body = new URLSearchParams([...form, ["unanswered", "1"]]);
  body.set("csrfmiddlewaretoken", csrfToken());
  const headers = { "HX-Request": "true", "Drawn-For": document.body.dataset.user };
  const signal = AbortSignal.timeout(htmx.config.timeout);
  const answer = await fetch(location.href, { method: "POST", body, headers, signal }).catch(() => null);
  const html = await answer?.text().catch(() => "");
  if (form !== lastSent) return;
  if (answer?.status === 401) saySignedOut();
  if (!html || answer.status === 401 || answer.status > 500) return setTimeout(askWhatHappened, POLL_MS, form, cause);
  unanswered = false;
  if (answer.headers.has("Error-Page")) return sayRefusal(answer.status, answer.url, html);
  sayTrouble("");
  history.replaceState(null, "", answer.headers.get("HX-Replace-Url") ?? location.href);
  update(new DOMParser().parseFromString(html, "text/html").body);
  if (cause && !answer.ok) $("problems").prepend(cause);
}

// It stands under the buttons, since the draft's own trouble takes the toast.
function showCause(xhr) {
  if (!xhr.getResponseHeader("Error-Page")) return null;
  const cause = Object.assign(document.createElement("p"), { className: "notice error" });
  cause.textContent = causeOn(new DOMParser().parseFromString(xhr.responseText, "text/html"));
  $("problems").replaceChildren(cause);
  return cause;
}

// A link may name a post by its fragment alone, and newer posts may have pushed it off this page.
function followLinkToPost() {
  const id = location.hash.match(/^#p-([\w-]+)$/)?.[1];
  const query = new URLSearchParams(location.search);
  if (id && !$(`p-${id}`) && query.get("post") !== id) location.replace(`?post=${id}${location.hash}`);
  const run = id && $(`p-${id}`)?.closest(".run:not([open])");
  if (run) Object.assign(run, { open: true }).querySelector(`#p-${id}`).scrollIntoView();
}
followLinkToPost();
addEventListener("hashchange", followLinkToPost);

if ($("turn")) {
  $("turn").addEventListener("htmx:beforeRequest", (event) => {
    if (event.target !== $("turn")) return;
    const form = new URLSearchParams(event.detail.requestConfig.formData);
    // The site takes the same step only once. Any other must wait until it is known what became of that one.
    if (unanswered && answersOf(form) !== answersOf(lastSent)) return event.preventDefault();
    [lastSent, unanswered] = [form, false];
    // An earlier refusal would be taken for this step's, if its answer were slow or lost.
    $("problems").replaceChildren();
  });
  // On the window, so that these words replace those of site.js.
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    addEventListener(failure, ({ target, detail: { xhr } }) => {
      if (target !== $("turn") || (xhr.status && xhr.status <= 500)) return;
      sayTrouble("The site has not answered. This page is finding out whether that went through.");
      unanswered = true;
      askWhatHappened(lastSent, showCause(xhr));
    });
  }
  // A draft from elsewhere, or a preview, pushes the buttons under it down.
  $("turn").addEventListener("draft", () => hold.all($("closing")));
  $("preview")?.addEventListener("htmx:afterSwap", () => hold.all($("closing")));
  $("turn").addEventListener("click", (event) => {
    // An option that unfolds brings its button into view.
    const option = event.target.closest("details.option > summary")?.parentElement;
    if (option) requestAnimationFrame(() => option.scrollIntoView({ block: "nearest" }));
    if (event.target.closest("#problems") && !event.target.closest("a")) $("problems").replaceChildren();
  });
  $("turn").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.target.closest(".option")?.querySelector("button[name=step]").click();
  });
}
