// Pictures from other sites, which load only when the reader asks, and the note that follows a copied post.
"use strict";

{
  // A live update draws a post afresh, so those that were asked for are shown again.
  const asked = new Set();

  const show = (link) => {
    const picture = Object.assign(new Image(), { alt: link.textContent.replace(/^Show a/, "A") });
    picture.referrerPolicy = "no-referrer";
    picture.addEventListener("error", () => {
      asked.delete(link.href);
      link.className = "";
      link.textContent = `The picture did not load. Open it at ${link.hostname}`;
      picture.replaceWith(link);
    });
    picture.src = link.href.replace(/^http:/, "https:");
    link.replaceWith(picture);
    return picture;
  };

  document.addEventListener("click", (event) => {
    const link = event.target.closest(".prose a.picture");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    asked.add(link.href);
    Object.assign(show(link), { tabIndex: -1 }).focus({ preventScroll: true });
  });

  document.addEventListener("htmx:afterSettle", () => {
    for (const link of asked.size ? document.querySelectorAll(".prose a.picture") : []) {
      if (asked.has(link.href)) show(link);
    }
  });

  // It floats above the page, so that nothing moves under a finger.
  document.addEventListener("copied", ({ detail: { headers } }) => {
    document.getElementById("copy-note")?.remove();
    const said = (name) => decodeURIComponent(headers?.get(name) ?? "");
    const [warning, thread] = ["Copy-Warning", "Forum-Thread"].map(said);
    if (!warning && !thread) return;
    const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
    const note = make("p", { id: "copy-note", className: "notice toast row", role: "status" });
    note.addEventListener("click", () => note.remove());
    document.body.append(note);
    note.append(warning ? `Copied. ${warning}` : "Your post is copied.");
    const link = { className: "button primary", href: thread, target: "_blank", rel: "noopener noreferrer" };
    if (thread) note.append(make("a", { ...link, textContent: "Open the forum thread" }));
    note.append(make("button", { type: "button", className: "quiet", textContent: "Close" }));
  });
}
