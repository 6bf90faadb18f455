// The phone's bar: it marks the part of the page that is in view, and goes back to where each part was left.
"use strict";

{
  const links = () => [...document.querySelectorAll("#parts a")];
  const topOf = (link) => document.querySelector(link.hash).getBoundingClientRect().top;
  const left = new Map();

  function current() {
    const reached = links().findLast((link) => topOf(link) < innerHeight / 3);
    return reached ?? links()[0];
  }

  function markCurrent() {
    const here = current();
    for (const link of links()) link.ariaCurrent = link === here ? "true" : null;
  }

  document.getElementById("jumps").addEventListener("click", ({ target }) => {
    const [from, to] = [current(), target.closest("a")];
    if (!to || to === from) return;
    left.set(from.hash, topOf(from));
    if (left.has(to.hash)) requestAnimationFrame(() => scrollBy(0, topOf(to) - left.get(to.hash)));
  });
  addEventListener("scroll", markCurrent, { passive: true });
  document.addEventListener("encounter:updated", markCurrent);
  markCurrent();
}
