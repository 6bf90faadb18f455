// A button that takes a step is dimmed and deaf for a moment after it appears or moves.
// A tap in that moment was aimed at whatever stood there before, and a roll cannot be taken back.
"use strict";

const hold = (() => {
  const HOLD_MS = 1000;
  const FINGER_PX = 24;
  const timers = new WeakMap();
  const buttonsIn = (root) => [...root.querySelectorAll("button[name=step]")];
  // Its words name its target, which a live update may change.
  const faceOf = (button) => button.value + button.textContent;
  // A folded button has no place, though a browser may still give it a box.
  const placeOf = (button) => (button.closest("details:not([open])") ? null : button.getBoundingClientRect());

  function holdButton(button) {
    button.setAttribute("aria-disabled", "true");
    clearTimeout(timers.get(button));
    timers.set(button, setTimeout(() => button.removeAttribute("aria-disabled"), HOLD_MS));
  }

  const all = (root = document) => buttonsIn(root).forEach(holdButton);

  // Notes where the buttons are. The function that it returns holds those that have appeared, moved or changed since.
  function watch() {
    const live = buttonsIn(document).filter((button) => !button.hasAttribute("aria-disabled"));
    const before = new Map(live.map((button) => [faceOf(button), placeOf(button)]));
    return (matters = () => true) => {
      for (const button of buttonsIn(document)) {
        const [was, now] = [before.get(faceOf(button)), placeOf(button)];
        const stayed = was && now && Math.hypot(now.x - was.x, now.y - was.y, now.width - was.width) < 4;
        if (now && !stayed && matters(now)) holdButton(button);
      }
    };
  }

  // Keys press the button that has the focus, which is the one that was meant. Their clicks have no `detail`.
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button[name=step]");
    if (!event.detail) return;
    if (button) {
      if (event.detail === 1 && !button.hasAttribute("aria-disabled")) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    // Any other tap may unfold, scroll or dismiss something. Its own handlers have drawn by the second frame.
    const { clientX: x, clientY: y } = event;
    const isUnderFinger = (place) =>
      Math.max(place.left - x, x - place.right, place.top - y, y - place.bottom) < FINGER_PX;
    const holdMoved = watch();
    if (event.target.closest("#problems, #trouble")) all();
    requestAnimationFrame(() => {
      holdMoved(isUnderFinger);
      requestAnimationFrame(() => holdMoved(isUnderFinger));
    });
  }, true);

  return { all, watch };
})();
