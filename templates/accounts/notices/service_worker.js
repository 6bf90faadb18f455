// Shows alerts and opens them. It handles no request and keeps no cache, so nothing private is stored for offline use.
"use strict";

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("push", (event) => {
  const { title, body, url, tag } = event.data.json();
  const options = { body, tag, renotify: true, icon: "{{ icon|escapejs }}", data: url };
  event.waitUntil(self.registration.showNotification(title, options));
});

// A window that is at that page already is up to date, since the page keeps itself so.
async function openAlert(path) {
  const address = new URL(path, self.location.origin);
  const windows = await self.clients.matchAll({ type: "window" });
  const there = windows.find((each) => each.url.split("#")[0] === address.href.split("#")[0]);
  return there ? there.focus() : self.clients.openWindow(address.href);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openAlert(event.notification.data));
});
