// Keeps focus, scrolling and typing steady while the builder's answers are swapped in.
"use strict";

(() => {
  const form = document.getElementById("builder");
  const saved = document.getElementById("saved");
  const controlsIn = (parent) => [...parent.querySelectorAll("input:not([type=hidden]), select, textarea")];
  const buttonFor = (value) => [...form.querySelectorAll("button:enabled")].find((one) => one.value === value);
  const flagged = () => form.elements._flagged.value.split(" ").filter(Boolean);
  const menuKey = (menu) => menu.querySelector("button")?.value;

  // The fields whose changes the server has not yet confirmed.
  let unsaved = new Set(flagged());
  // Those changed since the latest request left, which its answer knows nothing of.
  const unsent = new Set();
  let pressed = null;
  let before = null;

  form.addEventListener("input", (event) => {
    unsent.add(event.target.name);
    unsaved.add(event.target.name);
    saved.textContent = "Saving…";
  });

  // A second click would land on whatever has moved under the pointer. Tiles stay put, and are meant to be repeated.
  form.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (button && (pressed || (event.detail > 1 && !button.closest(".tiles")))) event.preventDefault();
    else if (button) pressed = { value: button.value, top: button.getBoundingClientRect().top };
  });

  // One answer can change another field, which the page may not show yet. Posting that field would change it back.
  function onlyChanges(data) {
    const ticks = data.getAll("_ticks").filter((name) => unsaved.has(name));
    for (const name of new Set(data.keys())) {
      if (name === "_ticks" || !(/^(_|csrf)/.test(name) || unsaved.has(name))) data.delete(name);
    }
    for (const name of ticks) data.append("_ticks", name);
    return data;
  }

  form.addEventListener("htmx:configRequest", (event) => {
    const data = onlyChanges(event.detail.formData);
    // A press may have waited its turn behind a live check, and htmx has forgotten the button by then.
    if (event.target === form) data.set("_do", pressed?.value ?? "save");
  });

  form.addEventListener("htmx:beforeRequest", (event) => {
    unsent.clear();
    if (event.target === form) form.setAttribute("aria-busy", "true");
  });

  form.addEventListener("htmx:beforeSwap", () => {
    before = {
      typed: controlsIn(form).filter((control) => unsent.has(control.name)),
      menus: [...form.querySelectorAll(".menu[open]")].map(menuKey),
    };
  });

  form.addEventListener("htmx:afterRequest", (event) => {
    const { xhr } = event.detail;
    const byButton = event.target === form;
    const signedOut = xhr.responseURL && new URL(xhr.responseURL).pathname !== location.pathname;
    if (signedOut) sayTrouble("You are signed out. Sign in from another tab, then carry on here.");
    const taken = !signedOut && (xhr.status === 200 || xhr.status === 400 || (xhr.status === 409 && byButton));
    if (!taken) saved.textContent = "Not saved";
    if (taken && xhr.getResponseHeader("HX-Redirect")) unsaved.clear();
    else if (taken && before) {
      // These buttons shift entries, so a field's name may now mean another's.
      if (byButton && /^(remove|up|down|undo|reload)/.test(pressed?.value)) unsent.clear();
      unsaved = new Set([...unsent, ...flagged()]);
      if (!byButton) reopenMenus();
      keepTyping();
      if (byButton && pressed?.value !== "save") moveFocus();
      describeProblems();
    }
    before = null;
    if (byButton) {
      pressed = null;
      form.removeAttribute("aria-busy");
    }
  });

  function reopenMenus() {
    for (const menu of form.querySelectorAll(".menu")) menu.open = before.menus.includes(menuKey(menu));
  }

  function keepTyping() {
    for (const old of before.typed) {
      const fresh = document.getElementById(old.id);
      if (!fresh || fresh === old || !unsent.has(old.name)) continue;
      if (old.type === "checkbox" || old.type === "radio") fresh.checked = old.checked;
      else fresh.value = old.value;
      if (old.selectionStart != null) fresh.setSelectionRange(old.selectionStart, old.selectionEnd);
    }
    if (unsent.size) saved.textContent = "Saving…";
  }

  function moveFocus() {
    const here = document.getElementById("here");
    const button = buttonFor(document.getElementById("sheet").dataset.focus);
    if (button && !button.closest(".menu")) {
      button.focus({ preventScroll: true });
      if (button.value !== "undo") scrollBy(0, button.getBoundingClientRect().top - pressed.top);
    } else if (here) {
      const named = pressed?.value.startsWith("edit") && here.querySelector(":scope > .items > .ask.text:first-child input");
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

  // The last few keystrokes before a tab is closed or a link is followed.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden || !unsent.size) return;
    navigator.sendBeacon(form.action, new URLSearchParams(onlyChanges(new FormData(form))));
  });

  // A picture goes up as soon as it is chosen, and a note that was begun survives the trip.
  const note = document.getElementById("note");
  const portrait = document.getElementById("portrait");
  portrait?.addEventListener("change", () => portrait.form.requestSubmit());
  portrait?.form.addEventListener("submit", () => sessionStorage.setItem(form.action, note?.value ?? ""));
  if (note) note.value ||= sessionStorage.getItem(form.action) ?? "";
  if (note) sessionStorage.removeItem(form.action);

  // The totals lie over the top of a narrow page, so anything scrolled to must stop short of them.
  const totals = document.getElementById("totals");
  new ResizeObserver(() => document.documentElement.style.setProperty("--totals", `${totals.offsetHeight}px`)).observe(totals);

  describeProblems();
})();
