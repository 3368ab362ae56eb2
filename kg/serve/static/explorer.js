// Conveniences only: every page also works without this script.

document.querySelector("textarea")?.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form.requestSubmit();
});

// A syntax error is selected in the editor too, so that typing replaces it.
const mistake = document.querySelector("mark[data-start]");
if (mistake) {
  const editor = document.querySelector("textarea");
  const start = Number(mistake.dataset.start);
  // A browser scrolls to a caret when the editor gets the focus, but not to a selection.
  editor.setSelectionRange(start, start);
  editor.focus();
  editor.setSelectionRange(start, start + mistake.textContent.length);
}

// The old page stays on the screen until the answer comes, so it says that a query is running.
const running = document.querySelector("#running");
if (running) {
  const show = (isRunning) => {
    running.hidden = !isRunning;
    document.querySelector("#answer")?.setAttribute("aria-busy", isRunning);
  };
  const main = document.querySelector("main");
  main.addEventListener("submit", () => show(true));
  main.addEventListener("click", (event) => {
    const link = event.target.closest("a[href*='/query?']:not(.out)");
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    // A download leaves this page in place, and the browser shows its progress.
    if (link && !opensElsewhere && !new URL(link.href).searchParams.has("format")) show(true);
  });
  // Giving up the request closes its connection, and then the server stops the query.
  const stop = () => {
    window.stop();
    show(false);
  };
  running.querySelector("button").addEventListener("click", stop);
  addEventListener("keydown", (event) => event.key === "Escape" && !running.hidden && stop());
  addEventListener("pageshow", () => show(false));
  addEventListener("hashchange", () => show(false));
}

// The page of a thing with many links comes without its panels, which follow from here.
const waiting = document.querySelector("[data-whole]");
if (waiting) {
  fetch(waiting.dataset.whole)
    .then((response) => response.text())
    .then((html) => new DOMParser().parseFromString(html, "text/html").querySelector("#panels, .problem"))
    .then((panels) => waiting.replaceWith(panels ?? "The server could not make this page."))
    .catch(() => waiting.replaceWith("The server does not answer."));
}
