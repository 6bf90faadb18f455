// Each box for a post's prose: its toolbar, its word count, pictures and quotations.
"use strict";

for (const editor of document.querySelectorAll(".writing")) {
  const box = editor.querySelector("textarea");
  const counter = editor.querySelector(".word-count");
  const toolCalled = (name) => editor.querySelector(`[id^="tool-${name}"]`);
  const SHORTCUTS = { b: "bold", i: "italic" };
  // A tag, a picture or the address of a link.
  const MARKUP = /\[img[^\]]*\][^[]*|!\[[^\]]*\]\([^)]*\)|\]\([^)]*\)|\[\/?[a-z*]+(?:=[^\]]*)?\](?!\()/gi;
  let uploads = 0;

  function showCount() {
    // Not every script has spaces between its words.
    const parts = new Intl.Segmenter(undefined, { granularity: "word" }).segment(box.value.replace(MARKUP, " "));
    const words = [...parts].filter((part) => part.isWordLike).length;
    const count = words ? `${words.toLocaleString("en")} ${words === 1 ? "word" : "words"}` : "";
    counter.textContent = uploads ? "Sending the picture…" : count;
  }

  // A long post is not counted again at every key.
  let counting = null;
  const countSoon = () => (counting ??= setTimeout(() => {
    counting = null;
    showCount();
  }, box.value.length / 100));

  // As if it were typed, so that the draft is saved and the browser's Undo takes it back.
  function type(text) {
    box.focus({ preventScroll: true });
    document.execCommand("insertText", false, text);
  }

  function wrap({ before, after, sample }) {
    // Markdown's marks must touch their words, and a double tap selects the space after one too.
    const selected = box.value.slice(box.selectionStart, box.selectionEnd);
    const words = selected.trim();
    const start = box.selectionStart + (words ? selected.indexOf(words) : selected.length);
    const inner = words || sample;
    box.setSelectionRange(start, start + words.length);
    type(before + inner + after);
    box.setSelectionRange(start + before.length, start + before.length + inner.length);
  }

  function unfold(wanted) {
    for (const button of editor.querySelectorAll(".toolbar [aria-controls]")) {
      const row = document.getElementById(button.getAttribute("aria-controls"));
      row.hidden = button !== wanted || !row.hidden;
      button.ariaExpanded = !row.hidden;
    }
  }

  async function upload(picture) {
    const body = new FormData();
    body.set("picture", picture);
    body.set("markup", editor.querySelector("[name=markup]")?.value ?? "");
    const headers = { "HX-Request": "true", "X-CSRFToken": csrfToken(), "Drawn-For": document.body.dataset.user };
    uploads++;
    showCount();
    const answer = await fetch(toolCalled("picture").href, { method: "POST", body, headers }).catch(() => null);
    const text = await answer?.text().catch(() => null);
    uploads--;
    showCount();
    if (!text) return sayTrouble("The site could not be reached, so the picture was not added.");
    const isPage = !answer.headers.get("Content-Type").startsWith("text/plain");
    if (isPage) return sayRefusal(answer.status, answer.url, text);
    if (!answer.ok) return sayTrouble(text);
    // It goes after whatever is selected by now, and not in its place.
    box.selectionStart = box.selectionEnd;
    type(text);
  }

  function choosePicture() {
    const chooser = Object.assign(document.createElement("input"), { type: "file", accept: "image/*" });
    chooser.addEventListener("change", () => upload(chooser.files[0]));
    chooser.click();
  }

  async function quote(link) {
    const text = await fetchText(link.dataset.quoteFrom).catch(() => null);
    if (!text) return;
    box.setSelectionRange(box.value.length, box.value.length);
    const gap = box.value.trim() ? "\n\n".slice(box.value.match(/\n{0,2}$/)[0].length) : "";
    type(`${gap}${text.trimEnd()}\n\n`);
    box.scrollIntoView({ block: "center" });
    box.scrollTop = box.scrollHeight;
  }

  // A quotation goes into a new post, and never into one that is being edited.
  document.addEventListener("click", (event) => {
    const link = box.id === "prose" && event.target.closest("[data-quote-from]");
    if (!link) return;
    event.preventDefault();
    quote(link);
  });
  editor.addEventListener("click", (event) => {
    const tool = event.target.closest(".toolbar button, [id^=tool-picture]");
    if (!tool) return;
    event.preventDefault();
    if (tool === toolCalled("picture")) choosePicture();
    else if (tool.hasAttribute("aria-controls")) unfold(tool);
    else {
      unfold(null);
      wrap(tool.dataset);
    }
  });
  // A phone would put its keyboard away if a button took the focus.
  editor.addEventListener("mousedown", (event) => event.target.closest(".toolbar button") && event.preventDefault());
  box.addEventListener("keydown", (event) => {
    const tool = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && SHORTCUTS[event.key];
    if (!tool) return;
    event.preventDefault();
    wrap(toolCalled(tool).dataset);
  });
  box.addEventListener("paste", ({ clipboardData }) => {
    // Words that are copied from a document come with a picture of themselves.
    const [file] = clipboardData.getData("text") ? [] : clipboardData.files;
    if (file?.type.startsWith("image/")) upload(file);
  });
  for (const change of ["input", "draft"]) box.addEventListener(change, countSoon);
  // Until someone taps in the box, a button adds to the end of its words.
  if (document.activeElement !== box) box.setSelectionRange(box.value.length, box.value.length);
  showCount();
}
