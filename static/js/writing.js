// Prose that outlives a closed tab. A draft is forgotten only once the site has taken it.
"use strict";

const prose = document.getElementById("prose");
const draftKey = prose && `draft/${prose.dataset.draft}`;

function keepDraft() {
  if (prose.value) localStorage.setItem(draftKey, prose.value);
  else localStorage.removeItem(draftKey);
}

// A plan or a batch that is taken leads to the encounter page, and one that is refused comes back to its own.
const sentKey = sessionStorage.getItem("sent");
const redirected = performance.getEntriesByType("navigation")[0]?.redirectCount > 0;
if (sentKey && redirected && document.getElementById("encounter")) localStorage.removeItem(sentKey);
sessionStorage.removeItem("sent");

if (prose) {
  prose.value = localStorage.getItem(draftKey) ?? prose.value;
  prose.addEventListener("input", keepDraft);
  if (prose.form.id !== "turn") prose.form.addEventListener("submit", () => sessionStorage.setItem("sent", draftKey));
}
