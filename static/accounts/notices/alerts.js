// Turns alerts on and off in this browser. In a `data-alerts` box, each part names the states in which it shows.
"use strict";

(() => {
  const memory = `alerts/${document.body.dataset.user}`;
  const resetsSeen = `${memory}/resets`;
  const able = "PushManager" in window && "serviceWorker" in navigator;
  // An iPhone has push only for a site on its home screen.
  let state = able ? "" : navigator.standalone === false ? "install" : "unable";

  function show(now = state) {
    state = now;
    for (const box of document.querySelectorAll("[data-alerts]")) {
      const parts = [...box.querySelectorAll("[data-when]")];
      for (const part of parts) part.hidden = !part.dataset.when.split(" ").includes(state);
      const declined = box.dataset.alerts === "offer" && localStorage[memory] === "declined";
      box.hidden = declined || parts.every((part) => part.hidden);
    }
  }

  async function ask(path, body) {
    const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
    const answer = await fetch(`/api/alerts/${path}`, body && { method: "POST", headers, body: JSON.stringify(body) });
    if (answer.status === 400) throw new Error((await answer.json()).problems[0].message);
    if (!answer.ok) throw new Error("Reload the page, and try again.");
    return answer;
  }

  const current = async () => (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
  // The site forgets a subscription at signing out, and the token differs after each signing in.
  const markOf = (subscription) => `${csrfToken().slice(0, 6)} ${subscription?.endpoint}`;

  async function subscribe() {
    await navigator.serviceWorker.register("/service-worker.js");
    const { pushManager } = await navigator.serviceWorker.ready;
    const { key, resets } = await (await ask("")).json();
    const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    await ask("", subscription);
    localStorage[memory] = markOf(subscription);
    localStorage[resetsSeen] = resets;
  }

  const actions = {
    async on() {
      const permission = await Notification.requestPermission();
      if (permission !== "granted") return permission === "denied" ? "blocked" : "off";
      await subscribe();
      return "done";
    },
    async off() {
      const subscription = await current();
      if (subscription) await ask("stop/", { endpoint: subscription.endpoint });
      await subscription?.unsubscribe();
      return actions.decline();
    },
    decline() {
      localStorage[memory] = "declined";
      return able ? "off" : state;
    },
  };

  async function look() {
    if (Notification.permission === "denied") return "blocked";
    if (Notification.permission !== "granted" || (localStorage[memory] ?? "declined") === "declined") return "off";
    const lapsed = localStorage[memory] !== markOf(await current());
    // They may have been turned off from another device. An encounter's page does not say, so it need not ask.
    if (lapsed || document.querySelector("[data-alerts='']")) {
      const { resets } = await (await ask("")).json();
      if (resets > Number(localStorage[resetsSeen] ?? 0)) return actions.decline();
    }
    if (lapsed) await subscribe();
    return "on";
  }

  document.addEventListener("click", async ({ target }) => {
    const action = actions[target.closest("[data-alerts-do]")?.dataset.alertsDo];
    try {
      if (action) show(await action());
    } catch (error) {
      sayTrouble(`Alerts could not be changed. ${error.message}`);
    }
  });
  document.addEventListener("htmx:afterSettle", () => show());
  if (able) look().then(show, () => show("off"));
  else show();
})();
