// Sends the forms of a review, presses their buttons by key, and shows the progress of a rebuild.

const region = () => document.querySelector("#review");
const pairOf = (element) => element.querySelector(".verdicts [name=pair]")?.value;
let source = region()?.dataset.source ?? location.href;
// While a step is under way no key counts, so that none decides on a pair that has not been seen.
let isBusy = false;

const statusBar = Object.assign(document.createElement("div"), { id: "review-status" });
statusBar.setAttribute("role", "status");

function say(words, isProblem = false) {
  statusBar.textContent = words.trim();
  statusBar.classList.toggle("failed", isProblem);
}

// Shows the region as the server has it now. What was open stays open, and the focus stays where it was.
async function refresh() {
  const page = new DOMParser().parseFromString(await (await fetch(source)).text(), "text/html");
  const fresh = page.querySelector("#review");
  if (!fresh) return say(page.querySelector(".problem")?.textContent ?? "The server could not make this page.", true);
  const focused = region().contains(document.activeElement) && document.activeElement;
  for (const details of region().querySelectorAll("details[open]")) {
    fresh.querySelector(`#${details.id}`)?.setAttribute("open", "");
  }
  // What has been typed stays too.
  for (const input of region().querySelectorAll(".entry input[id]")) {
    const twin = fresh.querySelector(`#${input.id}`);
    if (twin && input.value !== input.defaultValue) twin.value = input.value;
  }
  const isAnotherPair = pairOf(fresh) !== pairOf(region());
  region().replaceWith(fresh);
  // The focus goes from a field to its button, where the keys for undoing and rebuilding work again.
  const successor = focused && document.getElementById(focused.id);
  if (focused) (successor?.closest(".entry")?.querySelector("button") ?? successor ?? fresh).focus({ preventScroll: true });
  if (isAnotherPair) scrollTo(0, 0);
}

async function send(form, button) {
  const headers = { "X-Review-Token": region().dataset.token };
  const body = new URLSearchParams(new FormData(form, button));
  const response = await fetch("/review/write", { method: "POST", headers, body });
  const words = await response.text();
  if (response.ok && button.value === "rebuild") return followRebuild();
  say(words, !response.ok);
  if (response.ok && button.value !== "set") form.reset();
  if (response.status !== 400) await refresh();
}

async function followRebuild() {
  const [label, bar] = [document.createElement("label"), document.createElement("progress")];
  label.append("", bar);
  say("");
  statusBar.append(label);
  let state;
  while ((state = await (await fetch("/review/progress")).json()).stage) {
    const { name, done, total } = state.stage;
    if (label.firstChild.data !== name) label.firstChild.data = name;
    if (total > 1) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
  if (state.has_failed) return say(state.words, true);
  // The whole page is out of date, and not only the region. No key counts until it has been replaced.
  sessionStorage.setItem("rebuilt", state.words);
  location.reload();
  await new Promise(() => {});
}

async function oneAtATime(step) {
  if (isBusy) return;
  isBusy = true;
  region().setAttribute("aria-busy", true);
  try {
    await step();
  } catch {
    say("The server does not answer. All that it has confirmed is saved. Start `kg review` again.", true);
  } finally {
    isBusy = false;
    region().removeAttribute("aria-busy");
  }
}

function pressByKey(event) {
  const isTyping = event.target.closest("input, select, textarea");
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  // On a keyboard without Latin letters, the key in that letter's usual place counts.
  const letter = (/^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
  const buttons = [...region().querySelectorAll("[aria-keyshortcuts]")];
  const button = buttons.find((each) => each.getAttribute("aria-keyshortcuts") === letter);
  if (!button) return;
  event.preventDefault();
  button.click();
}

if (region()) {
  document.body.append(statusBar);
  say(sessionStorage.getItem("rebuilt") ?? "");
  sessionStorage.removeItem("rebuilt");
  addEventListener("keydown", pressByKey);
  addEventListener("submit", (event) => {
    if (!region().contains(event.target)) return;
    event.preventDefault();
    oneAtATime(() => send(event.target, event.submitter));
  });
  addEventListener("click", (event) => {
    if (!event.target.matches("button[data-source]")) return;
    source = event.target.dataset.source;
    oneAtATime(refresh);
  });
  // A thing's page comes without its panel, and the Back button may bring up a page from before the last decisions.
  addEventListener("pageshow", (event) => {
    const isFromHistory = event.persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
    if (isFromHistory || region().dataset.source) oneAtATime(refresh);
  });
}
