// Brings the answer to each action into view. Left alone, the page follows new messages only while
// it is within a pixel of the bottom.

const timeline = document.getElementById("channel-timeline");
const messages = document.getElementById("channel-message-list");
const jumpToLatest = document.getElementById("new-messages");

let lastRequestId = null;
let newestSeen = 0n;
let answerIds = [];

function noteAnswers() {
  const { pendingAction, lastAction, projectedMessageIds } = window.simcordPreview;
  if (pendingAction || !lastAction || lastAction.requestId === lastRequestId) return;
  lastRequestId = lastAction.requestId;
  const newest = BigInt(projectedMessageIds.at(-1) ?? 0);
  // The newest comes last, so that it wins if it and the pressed message do not both fit.
  answerIds = [lastAction.target?.messageId, newest > newestSeen && newest].filter(Boolean);
  if (newest > newestSeen) newestSeen = newest;
  showAnswers();
  // After "Load earlier messages", a new answer is not on the page at all.
  if (lastAction.outcomes.some(({ messageId }) => BigInt(messageId ?? 0) > newest)) {
    jumpToLatest.click();
  }
}

function showAnswers() {
  for (const id of answerIds) {
    const answer = messages.querySelector(`[data-message-id="${id}"]`);
    if (!answer) continue;
    const fits = answer.offsetHeight <= timeline.clientHeight;
    answer.scrollIntoView({ block: fits ? "nearest" : "start" });
    if (answer === messages.lastElementChild) jumpToLatest.hidden = true;
  }
}

function letGo() {
  answerIds = [];
}

// Opening one of the answer's menus redraws every message, which would make it jump.
function letGoUnlessOnAnswer(event) {
  if (!event.target.closest(`[data-message-id="${answerIds.at(-1)}"]`)) letGo();
}

// The page rewrites its status whenever an action moves on.
const status = document.getElementById("action-status");
new MutationObserver(noteAnswers).observe(status, { childList: true });

// Pictures arrive late, and the page scrolls by itself when it stops being busy. So an answer is
// held in view until the reader does something.
const app = document.getElementById("preview-app");
new MutationObserver(showAnswers).observe(app, { attributeFilter: ["aria-busy"] });
const sizes = new ResizeObserver(showAnswers);
sizes.observe(timeline);
sizes.observe(messages);
for (const gesture of ["wheel", "touchmove", "keydown"]) {
  timeline.addEventListener(gesture, letGo, { capture: true, passive: true });
}
document.addEventListener("pointerdown", letGoUnlessOnAnswer, { capture: true });
