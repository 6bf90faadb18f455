// What every page needs: saying so when a request fails or the sign-in has ended, copy buttons and confirmations.
"use strict";

const SIGNED_OUT = "You are signed out. What you typed is still here.";

function sayTrouble(text) {
  const toast = document.getElementById("trouble");
  if (toast.dataset.text !== text) toast.textContent = text;
  toast.dataset.text = text;
  toast.hidden = !text;
  return text;
}

// Takes back one message, and leaves any that has replaced it.
function unsayTrouble(text) {
  if (document.getElementById("trouble").dataset.text === text) sayTrouble("");
}

// Signing in happens in another tab, so that this one keeps all that is on it.
function saySignedOut() {
  sayTrouble(SIGNED_OUT);
  const toast = document.getElementById("trouble");
  if (!toast.querySelector("a")) {
    const href = `${document.body.dataset.signIn}?${new URLSearchParams({ next: location.pathname })}`;
    const link = Object.assign(document.createElement("a"), { href, target: "_blank", textContent: "Sign in again" });
    toast.append(" ", link, ", then carry on here.");
  }
  return SIGNED_OUT;
}

// Whether the answer to a script's request, from this address, is the site asking for a sign-in.
function asksToSignIn(status, address) {
  const path = address && new URL(address).pathname;
  return status === 401 || (path === document.body.dataset.signIn && path !== location.pathname);
}

// Signing in changes the token, so the one that a page was drawn with may be out of date.
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

// Django checks the last. The first stays: by it, core/repeated_forms.py tells one drawing of a form from the next.
document.addEventListener("formdata", ({ formData }) => {
  if (formData.has("csrfmiddlewaretoken") && csrfToken()) formData.append("csrfmiddlewaretoken", csrfToken());
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (document.body.dataset.user) detail.headers["Drawn-For"] = document.body.dataset.user;
  if (detail.verb !== "get" && csrfToken()) detail.formData.set("csrfmiddlewaretoken", csrfToken());
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => sayTrouble("The site could not be reached. What you typed is still here."));
}

// Neither an error page nor the sign-in page, to which the browser follows a redirect unasked, belongs inside this one.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr } = detail;
  if (xhr.getResponseHeader("Error-Page") || asksToSignIn(xhr.status, xhr.responseURL)) {
    Object.assign(detail, { shouldSwap: false, isError: true });
  }
}, true);

// What an error page says.
function causeOn(page) {
  return [...page.querySelectorAll("main h1, main h1 + p")].map((part) => part.textContent.trim()).join(". ");
}

function sayRefusal(status, address, html) {
  if (asksToSignIn(status, address)) return saySignedOut();
  const page = new DOMParser().parseFromString(html, "text/html");
  // An error page is drawn for whoever is signed in now.
  if (status === 403 && page.body.dataset.user === "" && document.body.dataset.user) return saySignedOut();
  return sayTrouble(causeOn(page) || "That did not work.");
}

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  sayRefusal(xhr.status, xhr.responseURL, xhr.responseText);
});
document.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && sayTrouble(""));

// Says why, and throws, if the site does not give the text.
async function fetchText(address, about = {}) {
  const answer = await fetch(address).catch(() => null);
  about.headers = answer?.headers;
  if (answer?.ok && !asksToSignIn(answer.status, answer.url)) return answer.text();
  if (answer) sayRefusal(answer.status, answer.url, await answer.text());
  else sayTrouble("The site could not be reached, so nothing was copied.");
  throw new Error("Nothing to copy");
}

// data-copy holds the text itself; data-copy-from holds the address of the text.
document.addEventListener("click", async (event) => {
  if (event.target.id === "trouble") sayTrouble("");
  const button = event.target.closest("[data-copy], [data-copy-from]");
  if (!button || !navigator.clipboard) return;
  event.preventDefault();
  const detail = {};
  const text = Promise.resolve(button.dataset.copy ?? fetchText(button.dataset.copyFrom, detail));
  // Safari allows a write only during the tap, so it is handed a promise of the text.
  const blob = text.then((words) => new Blob([words], { type: "text/plain" }));
  const write = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  const [fetched, written] = await Promise.allSettled([blob, write()]);
  if (fetched.status === "rejected") return;
  if (written.status === "rejected") {
    if (button.href) location.href = button.href;
    else sayTrouble("The browser would not copy that. Select the text and copy it yourself.");
    return;
  }
  document.dispatchEvent(new CustomEvent("copied", { detail }));
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
});

document.addEventListener("click", (event) => {
  const question = event.target.closest("[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);
