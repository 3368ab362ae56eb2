// Conveniences only: every page also works without this script.

document.querySelector("textarea")?.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form.requestSubmit();
});

// The page of a thing with many links comes without its panels, which follow from here.
const waiting = document.querySelector("[data-whole]");
if (waiting) {
  fetch(waiting.dataset.whole)
    .then((response) => response.text())
    .then((html) => new DOMParser().parseFromString(html, "text/html").querySelector("#panels, .problem"))
    .then((panels) => waiting.replaceWith(panels ?? "The server could not make this page."))
    .catch(() => waiting.replaceWith("The server does not answer."));
}
