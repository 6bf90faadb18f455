// Tells the site how far the story has been read: up to the first post that has not been on the screen.
"use strict";

{
  const PAUSE_MS = 1500;
  // A post that grows gets a new `seq`, and so is unread again.
  const seen = new Set();
  const entries = new Map();
  let told = 0;
  let timer = null;

  const list = () => document.getElementById("unread-queue")?.dataset;
  const queue = () => (list()?.posts.split(" ") ?? []).map((entry) => [entry, ...entry.split(":")]);
  const isUnread = ([entry, , id]) => id && !seen.has(entry);

  async function tell() {
    const posts = queue();
    const first = posts.findIndex(isUnread);
    const seq = Number((first < 0 ? posts : posts.slice(0, first)).at(-1)?.[1] ?? 0);
    if (seq <= told) return;
    const headers = {
      "Content-Type": "application/json",
      "X-CSRFToken": csrfToken(),
      "Drawn-For": document.body.dataset.user,
    };
    const request = { method: "PUT", body: JSON.stringify({ seq }), headers, keepalive: true };
    if ((await fetch(list().address, request).catch(() => null))?.ok) told = seq;
  }

  function recount() {
    if (!list()) return;
    const count = queue().filter(isUnread).length;
    document.querySelector("#parts .count").textContent = count ? count + list().more : "";
    clearTimeout(timer);
    timer = setTimeout(tell, PAUSE_MS);
  }

  // A post that only peeps over the bottom edge has not been read.
  const observer = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes)
      if (isIntersecting) seen.add(entries.get(target));
    recount();
  }, { rootMargin: "0px 0px -20% 0px" });

  function watchPosts() {
    observer.disconnect();
    entries.clear();
    for (const [entry, , id] of queue().filter(isUnread)) {
      for (const post of document.querySelectorAll(`#p-${id}, #re-${id}`)) {
        entries.set(post, entry);
        observer.observe(post);
      }
    }
    recount();
  }

  watchPosts();
  document.addEventListener("encounter:updated", watchPosts);
  document.addEventListener("visibilitychange", () => document.hidden && tell());
}
