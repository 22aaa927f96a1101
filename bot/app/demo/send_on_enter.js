// Enter sends a command that is typed in full. Left alone, the page only picks it from its list.

const input = document.getElementById("channel-composer-input");

function sendIfComplete(event) {
  if (event.target !== input || event.key !== "Enter" || event.isComposing) return;
  const { query, activeEntryKey } = window.simcordPreview.commandPicker;
  const highlighted = activeEntryKey?.split(":")[1].replaceAll(".", " ");
  if (!highlighted || highlighted !== query.trim().toLowerCase()) return;
  event.preventDefault();
  event.stopPropagation();
  input.form.requestSubmit();
}

document.addEventListener("keydown", sendIfComplete, { capture: true });
