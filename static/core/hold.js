// A button that changes something is dimmed and deaf for a moment when it comes under the finger, on this page or the
// next. A tap in that moment was aimed at whatever stood there before, and a roll cannot be taken back.
// That is every button that posts a form. In a form marked data-repeatable, it is only those marked data-hold.
"use strict";

const hold = (() => {
  const HOLD_MS = 1000;
  const SENDING_MS = 15000;
  const FINGER_PX = 24;
  const timers = new WeakMap();
  const posts = (button) => button.type === "submit" && button.form?.matches("[method=post]:not([data-repeatable])");
  const matters = (button) => !button.disabled && (posts(button) || "hold" in button.dataset);
  const buttonsIn = (root) => [...root.querySelectorAll("button")].filter(matters);
  // Its words name its target, which a live update may change.
  const faceOf = (button) => button.value + button.textContent;
  // A folded button has no place, though a browser may still give it a box.
  const placeOf = (button) => (button.closest("details:not([open])") ? null : button.getBoundingClientRect());

  // Where the last tap fell, until its owner does something else, and the buttons that were last seen there.
  let finger = null;
  let underFinger = [];

  function holdButton(button) {
    button.setAttribute("aria-disabled", "true");
    button.classList.remove("undimmed");
    clearTimeout(timers.get(button));
    timers.set(button, setTimeout(() => button.removeAttribute("aria-disabled"), HOLD_MS));
  }

  const all = (root = document) => buttonsIn(root).forEach(holdButton);

  // A page that opens with every button dim looks broken, so these dim only if they are tapped too soon.
  function allUndimmed() {
    all();
    for (const button of buttonsIn(document)) button.classList.add("undimmed");
  }

  // For changes that nobody here asked for, when the finger may be anywhere. Notes where the buttons are, and the
  // function that it returns holds those that have appeared, moved or changed since.
  function watch() {
    const live = buttonsIn(document).filter((button) => !button.hasAttribute("aria-disabled"));
    const before = new Map(live.map((button) => [faceOf(button), placeOf(button)]));
    return () => {
      for (const button of buttonsIn(document)) {
        const [was, now] = [before.get(faceOf(button)), placeOf(button)];
        const stayed = was && now && Math.hypot(now.x - was.x, now.y - was.y, now.width - was.width) < 4;
        if (now && !stayed) holdButton(button);
      }
    };
  }

  const isNear = (box) =>
    Math.max(box.left - finger.x, finger.x - box.right, box.top - finger.y, finger.y - box.bottom) < FINGER_PX;
  const findUnderFinger = () => buttonsIn(document).filter((button) => placeOf(button) && isNear(placeOf(button)));

  function holdArrivals() {
    if (!finger) return;
    const before = underFinger;
    underFinger = findUnderFinger();
    underFinger.filter((button) => !before.includes(button)).forEach(holdButton);
  }

  // Keys press the button that has the focus, which is the one that was meant. Their clicks have no `detail`.
  document.addEventListener("click", (event) => {
    if (!event.detail) return;
    finger = { x: event.clientX, y: event.clientY };
    underFinger = findUnderFinger();
    const button = event.target.closest("button");
    if (button && matters(button) && (event.detail > 1 || button.hasAttribute("aria-disabled"))) {
      event.preventDefault();
      event.stopImmediatePropagation();
      button.classList.remove("undimmed");
      return;
    }
    if (event.target.closest("#problems, #trouble")) all();
    // A tap may unfold, scroll or dismiss something. Its own handlers have drawn by the second frame.
    requestAnimationFrame(() => {
      holdArrivals();
      requestAnimationFrame(holdArrivals);
    });
  }, true);

  // This script runs before the body is read, so a new page's buttons are seen here too.
  new MutationObserver(holdArrivals).observe(document, { childList: true, subtree: true });
  addEventListener("pageshow", holdArrivals);

  // A finger that starts to scroll is a cancelled pointer.
  for (const sign of ["keydown", "wheel", "pointercancel"]) {
    addEventListener(sign, () => (finger = null), { capture: true, passive: true });
  }
  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (finger && !isNear(new DOMRect(clientX, clientY))) finger = null;
  });

  // The site knows a repeated form only from someone who is signed in. Sending a visitor's again would drop the first
  // one's answer, and with it the cookie of the account that it made.
  let sentAt = -Infinity;
  addEventListener("pageshow", () => (sentAt = -Infinity));
  addEventListener("submit", (event) => {
    if (document.body.dataset.user || event.defaultPrevented || !event.target.matches("[method=post]")) return;
    if (performance.now() - sentAt < SENDING_MS) event.preventDefault();
    else sentAt = performance.now();
  });

  try {
    finger = JSON.parse(sessionStorage.getItem("finger"));
    addEventListener("pagehide", () => sessionStorage.setItem("finger", JSON.stringify(finger)));
  } catch {
    // A browser that refuses storage refuses cookies too, so it can post no form.
  }

  return { all, allUndimmed, watch };
})();
