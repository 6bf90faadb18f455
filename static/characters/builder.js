// Saves the builder as it is typed in, one request at a time, and keeps focus and typing steady as answers arrive.
"use strict";

(() => {
  const PAUSE_MS = 250;
  const RETRY_MS = 2000;
  const GIVE_UP_MS = 20000;
  // A tap's click comes a moment after the finger lifts.
  const CLICK_MS = 50;

  const form = document.getElementById("builder");
  const saved = document.getElementById("saved");
  const controlsIn = (parent) => [...parent.querySelectorAll("input:not([type=hidden]), select, textarea")];
  const buttonFor = (value) => [...form.querySelectorAll("button:enabled")].find((one) => one.value === value);
  const flagged = () => form.elements._flagged.value.split(" ").filter(Boolean);
  const menuKey = (menu) => menu.querySelector("button")?.value;
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  // The fields whose changes the server has not yet confirmed.
  let unsaved = new Set(flagged());
  // Those changed since the latest request left, which its answer knows nothing of.
  const unsent = new Set();
  // The buttons pressed and not yet answered, oldest first.
  let presses = [];
  let due = false;
  let sending = false;
  let failing = false;
  let timer = null;
  let trouble = "";
  let fingerLifted = Promise.resolve();

  form.addEventListener("input", (event) => {
    unsent.add(event.target.name);
    unsaved.add(event.target.name);
    if (!failing) saved.textContent = "Saving…";
    saveIn(PAUSE_MS);
  });

  form.addEventListener("click", (event) => {
    const button = event.target.closest("button[name=_do]");
    if (!button) return;
    event.preventDefault();
    // A second click would land on whatever has moved under the pointer. Tiles stay put, and are meant to be repeated.
    if (event.detail <= 1 || button.closest(".tiles")) press(button.value, "hold" in button.dataset);
  });

  document.getElementById("preview").addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    press("preview");
  });

  // A button that is redrawn between a finger's landing and its lifting gets no click.
  form.addEventListener("pointerdown", (event) => {
    if (event.button || !event.target.closest("button:enabled")) return;
    fingerLifted = new Promise((resolve) => {
      for (const end of ["pointerup", "pointercancel"]) addEventListener(end, resolve, { once: true });
      setTimeout(resolve, RETRY_MS);
    }).then(() => sleep(CLICK_MS));
  });

  function press(value, discards = false) {
    // After one that shifts entries, a field's name or a button's path may mean another's.
    const shifts = discards || /^(up|down)/.test(value);
    presses.push({ value, shifts, leaves: /^(go|preview|done)/.test(value) });
    showBusy();
    send();
  }

  function showBusy() {
    if (presses.length) form.setAttribute("aria-busy", "true");
    else form.removeAttribute("aria-busy");
    for (const part of form.querySelectorAll("#sheet > .items, #undo")) part.inert = presses.some((one) => one.shifts);
  }

  function saveIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      due = true;
      send();
    }, delay);
  }

  async function send() {
    if (sending) return;
    sending = true;
    try {
      let going = true;
      while (going && (presses.length || (due && unsaved.size))) going = await exchange(presses[0]);
    } finally {
      sending = due = false;
      showBusy();
    }
  }

  // Whether to go on to the next request.
  async function exchange(pressed) {
    due = false;
    const answer = await post(pressed?.body ?? newRequest(pressed));
    const onward = answer?.headers.get("HX-Redirect");
    const drawn = answer && [200, 400, 409].includes(answer.status) && answer.html.includes("hx-swap-oob");
    if (!answer || asksToSignIn(answer.status, answer.url) || !(onward || drawn)) return fail(answer);
    failing = false;
    unsayTrouble(trouble);
    if (onward) return leave(onward, pressed);
    for (let awaited = null; awaited !== fingerLifted;) await (awaited = fingerLifted);
    // What was pressed after a refusal would hide it.
    if (pressed) presses = answer.status === 200 ? presses.slice(1) : [];
    show(answer, pressed);
    return true;
  }

  function newRequest(pressed) {
    const body = new URLSearchParams(onlyChanges(new FormData(form)));
    unsent.clear();
    if (!pressed) return body;
    body.set("_do", pressed.value);
    // If its answer is lost it is sent again unchanged, and the server carries it out only once.
    return (pressed.body = body);
  }

  async function post(body) {
    if (csrfToken()) body.set("csrfmiddlewaretoken", csrfToken());
    const headers = { "HX-Request": "true" };
    const request = { method: "POST", body, headers, signal: AbortSignal.timeout(GIVE_UP_MS) };
    try {
      const answer = await fetch(form.action, request);
      return { status: answer.status, url: answer.url, headers: answer.headers, html: await answer.text() };
    } catch {
      return null;
    }
  }

  function fail(answer) {
    const hopeless = answer && [400, 404, 413].includes(answer.status);
    // Nobody expects to be taken off the page minutes after asking.
    presses = hopeless ? [] : presses.filter((one) => !one.leaves);
    failing = true;
    if (unsaved.size || presses.length) saved.textContent = "Not saved";
    trouble = answer ?
      sayRefusal(answer.status, answer.url, answer.html) :
      sayTrouble("The site could not be reached. What you typed is still here, and this page will keep trying.");
    if (!hopeless) saveIn(RETRY_MS);
    return false;
  }

  // Anything typed since the press is saved first.
  function leave(address, pressed) {
    pressed.body = null;
    if (unsent.size) return true;
    unsaved.clear();
    presses = [];
    saved.textContent = "Saved";
    location.href = address;
    return false;
  }

  function show(answer, pressed) {
    const typed = controlsIn(form).filter((control) => unsent.has(control.name));
    const menus = [...form.querySelectorAll(".menu[open]")].map(menuKey);
    const top = buttonFor(pressed?.value)?.getBoundingClientRect().top;
    htmx.swap(form, answer.html, { swapStyle: "none" });
    showBusy();
    // Another tab has changed the draft, and this one's words wait to be handed back.
    failing = answer.status === 409 && !pressed;
    if (failing) return;
    if (pressed?.shifts) unsent.clear();
    unsaved = new Set([...unsent, ...flagged()]);
    if (!pressed)
      for (const menu of form.querySelectorAll(".menu")) menu.open = menus.includes(menuKey(menu));
    keepTyping(typed);
    if (pressed && pressed.value !== "save" && !unsent.size) moveFocus(pressed, top);
    describeProblems();
    showStep();
    if (unsent.size) saveIn(PAUSE_MS);
  }

  // One answer can change another field, which the page may not show yet. Posting that field would change it back.
  function onlyChanges(data) {
    const ticks = data.getAll("_ticks").filter((name) => unsaved.has(name));
    for (const name of new Set(data.keys())) {
      if (name === "_ticks" || !(/^(_|csrf)/.test(name) || unsaved.has(name))) data.delete(name);
    }
    for (const name of ticks) data.append("_ticks", name);
    return data;
  }

  function keepTyping(typed) {
    for (const old of typed) {
      const fresh = document.getElementById(old.id);
      if (!fresh || fresh === old || !unsent.has(old.name)) continue;
      if (old.type === "checkbox" || old.type === "radio") fresh.checked = old.checked;
      else fresh.value = old.value;
      if (old.selectionStart != null) fresh.setSelectionRange(old.selectionStart, old.selectionEnd);
    }
    if (unsent.size) saved.textContent = "Saving…";
  }

  function moveFocus(pressed, top) {
    const here = document.getElementById("here");
    const button = buttonFor(document.getElementById("sheet").dataset.focus);
    if (button && !button.closest(".menu")) {
      button.focus({ preventScroll: true });
      if (button.value !== "undo" && top !== undefined) scrollBy(0, button.getBoundingClientRect().top - top);
    } else if (here) {
      const nameBox = here.querySelector(":scope > .items > .ask.text:first-child input");
      const named = pressed.value.startsWith("edit") && nameBox;
      (named || here).focus({ preventScroll: true });
      if (named) named.select();
      here.scrollIntoView({ block: here.offsetHeight > innerHeight * 0.6 ? "start" : "nearest" });
    }
  }

  function describeProblems() {
    for (const ask of form.querySelectorAll(".ask")) {
      const notes = ask.querySelector(".notes");
      for (const control of controlsIn(ask)) {
        control.setAttribute("aria-describedby", notes.id);
        control.setAttribute("aria-invalid", String(!!notes.querySelector(".error")));
      }
    }
  }

  // The steps are one row, which is wider than a phone.
  function showStep() {
    const steps = form.querySelector(".steps");
    const [row, step] = [steps, steps.querySelector("[aria-current]")].map((one) => one.getBoundingClientRect());
    steps.scrollLeft += step.left - row.left - (row.width - step.width) / 2;
  }

  // The last few keystrokes before a tab is closed or a link is followed.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden || !unsaved.size) return;
    navigator.sendBeacon(form.action, new URLSearchParams(onlyChanges(new FormData(form))));
  });

  addEventListener("beforeunload", (event) => failing && unsaved.size && event.preventDefault());

  const portrait = document.getElementById("portrait");
  portrait?.addEventListener("change", () => portrait.form.requestSubmit());

  // The totals lie over the top of a narrow page, so anything scrolled to must stop short of them.
  const totals = document.getElementById("totals");
  const measureTotals = () => document.documentElement.style.setProperty("--totals", `${totals.offsetHeight}px`);
  new ResizeObserver(measureTotals).observe(totals);

  // On a slow phone, the page can be typed in before this script has arrived.
  function isChanged(control) {
    if (control.type === "checkbox" || control.type === "radio") return control.checked !== control.defaultChecked;
    if (!control.options) return control.value !== control.defaultValue;
    return control.selectedIndex !== Math.max(0, [...control.options].findIndex((one) => one.defaultSelected));
  }

  for (const control of controlsIn(form).filter(isChanged))
    control.dispatchEvent(new Event("input", { bubbles: true }));
  describeProblems();
  showStep();
})();
