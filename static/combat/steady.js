// Keeps what is under a caret or a finger in its place on the screen, while a live update changes the page around it.
"use strict";

const steady = (() => {
  const page = document.getElementById("encounter");
  let pointer = null;
  for (const sign of ["pointerdown", "pointermove"]) {
    addEventListener(sign, ({ clientX, clientY }) => (pointer = [clientX, clientY]), { passive: true });
  }

  const topOf = (element) => element.getBoundingClientRect().top;

  function isInView(element) {
    const { top, bottom, height } = element.getBoundingClientRect();
    return height > 0 && bottom > 0 && top < innerHeight;
  }

  // The most important first. At the top of the page, a new post is let in above the one that is pointed at.
  function anchors() {
    const caret = document.activeElement.closest("textarea, input");
    const pointed = pointer && document.elementFromPoint(...pointer);
    const under = pointed?.closest(scrollY ? ".option, #prose, .clock, #log .post" : ".option, #prose, .clock");
    const others = page.querySelectorAll(scrollY ? ".option, #prose, #log .post, .place" : ".option, #prose");
    return [caret, under, ...others].filter((element) => element?.id && isInView(element));
  }

  // A post that was drawn again may have moved to the top of the log, and the page must not follow it there.
  const successorOf = (old) => (old.isConnected ? old : !old.matches(".post") && document.getElementById(old.id));

  const release = () => page.style.removeProperty("padding-top");

  // The function that it returns undoes whatever has moved since.
  function watch() {
    const before = anchors().map((element) => [element, topOf(element)]);
    return () => {
      release();
      for (const [old, top] of before) {
        const element = successorOf(old);
        if (!element || !element.offsetHeight) continue;
        if (topOf(element) !== top) scrollBy(0, topOf(element) - top);
        // What stood above it has shrunk by more than the page can scroll back.
        if (top - topOf(element) >= 1) page.style.paddingTop = `${top - topOf(element)}px`;
        return;
      }
    };
  }

  return { watch, release };
})();
