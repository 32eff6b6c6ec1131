
// Appended to simcord's app.js, whose names it uses. It holds what the scripts after it share.
const RETRY_MILLISECONDS = 30;
const busy = () => actions.admissionBlocked() || !state.ready;

// simcord ignores whatever is sent while it waits for an answer, even for suggestions.
async function idle() {
  while (busy() && !state.closed) await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
}

function write(text) {
  ui.composer.value = text;
  ui.composer.dispatchEvent(new Event("input", { bubbles: true }));
  ui.composer.focus();
}

// In place of whatever was being typed.
function startTyping(text) {
  commandPicker.exit();
  write(text);
}

function send(body) {
  syncActionContext();
  // No draft has this version, so what is typed meanwhile stays in the box.
  actions.dispatch("send_message", { target_id: state.targetId, ...body }, { draftVersion: -1 });
}

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

const button = (className, label, onclick) => Object.assign(make("button", className, label), { type: "button", onclick });

// Each is given every snapshot of the channel, once simcord has drawn it in the reader's own time.
const afterRender = [];
const renderAsSimcord = renderSnapshot;
renderSnapshot = (snapshot, ...rest) => {
  const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const profile = { ...snapshot.profile, timezone, presentationTime: new Date().toISOString() };
  renderAsSimcord({ ...snapshot, profile }, ...rest);
  for (const addition of afterRender) addition(snapshot);
};
