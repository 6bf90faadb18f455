// What every page needs: saying so when a request fails, copy buttons and confirmations.
"use strict";

function sayTrouble(text) {
  const toast = document.getElementById("trouble");
  toast.textContent = text;
  toast.hidden = !text;
}

document.addEventListener("htmx:sendError", () =>
  sayTrouble("The site could not be reached. What you typed is still here: try again."));

document.addEventListener("htmx:responseError", (event) => {
  const page = new DOMParser().parseFromString(event.detail.xhr.responseText, "text/html");
  const cause = [...page.querySelectorAll("main h1, main h1 + p")].map((part) => part.textContent).join(". ");
  sayTrouble(`${cause || "That did not work."} What you typed is still here.`);
});

document.addEventListener("htmx:afterRequest", (event) => event.detail.successful && sayTrouble(""));

// data-copy holds the text itself; data-copy-from holds the address of the text.
document.addEventListener("click", async (event) => {
  if (event.target.id === "trouble") sayTrouble("");
  const button = event.target.closest("[data-copy], [data-copy-from]");
  if (!button || !navigator.clipboard) return;
  event.preventDefault();
  const text = button.dataset.copy ?? fetch(button.dataset.copyFrom).then((answer) => {
    if (!answer.ok) throw new Error(answer.statusText);
    return answer.text();
  });
  try {
    // Safari allows a write only during the tap, so it is handed a promise of the text.
    const blob = Promise.resolve(text).then((words) => new Blob([words], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch {
    if (button.href) location.href = button.href;
    else sayTrouble("The browser would not copy that. Select the text and copy it yourself.");
    return;
  }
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
