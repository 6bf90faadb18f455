// The recap's links to a post move the slider, which fetches that board, in place of loading the page again.
"use strict";

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-post]");
  const slider = document.getElementById("post");
  if (!link || !slider || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  slider.value = link.dataset.post;
  slider.form.requestSubmit();
  if (!link.closest("#replay")) {
    slider.focus({ preventScroll: true });
    document.getElementById("replay").scrollIntoView();
  }
});
