// Left alone, the page drops what is sent or pressed while it is busy, as it is at first: fitting
// itself to the window, or fetching its list of commands. And Enter only picks from that list.

const input = document.getElementById("channel-composer-input");
const POLL_MS = 20;

async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}

function isIdle() {
  const { pendingAction, awaitingRevision } = window.simcordPreview;
  return !pendingAction && awaitingRevision === null;
}

function takesEnter() {
  return isIdle() && window.simcordPreview.ready;
}

function keepFromPage(event) {
  event.preventDefault();
  event.stopPropagation();
}

async function onKey(event) {
  if (event.target !== input || event.key !== "Enter" || event.isComposing || event.shiftKey) return;
  if (!takesEnter()) {
    keepFromPage(event);
    const typed = input.value;
    await until(takesEnter);
    // The box is empty by now if this was a second Enter for the same line.
    if (input.value === typed) input.dispatchEvent(new KeyboardEvent("keydown", event));
    return;
  }
  const { query, activeEntryKey } = window.simcordPreview.commandPicker;
  const highlighted = activeEntryKey?.split(":")[1].replaceAll(".", " ");
  if (highlighted && highlighted === query.trim().toLowerCase()) {
    keepFromPage(event);
    input.form.requestSubmit();
  }
}

let isHoldingAPress = false;

async function onClick(event) {
  const key = event.target.closest?.(".component-button")?.dataset.controlKey;
  // The second half of a double tap is better dropped.
  if (!key || isIdle() || window.simcordPreview.pendingAction?.kind === "click") return;
  keepFromPage(event);
  if (isHoldingAPress) return;
  isHoldingAPress = true;
  await until(isIdle);
  isHoldingAPress = false;
  document.querySelector(`[data-control-key="${CSS.escape(key)}"]`)?.click(); // It has been redrawn.
}

document.addEventListener("keydown", onKey, { capture: true });
document.addEventListener("click", onClick, { capture: true });
