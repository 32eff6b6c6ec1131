
// Appended to simcord's app.js. It lets a command be typed as one line, which sending.py reads.
{
  const box = ui.composer;
  const picked = () => commandPicker.status().draft;
  const holdsFile = (draft) => draft.options.some(({ type, present }) => type === "attachment" && present);
  const unsent = [];

  function take(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // Turn a picked command back into text. The first option needs no label, and may hold a whole typed line.
  function unpick() {
    const { invocation, options } = picked();
    const words = options.flatMap(({ name, required, present, display }, index) =>
      !present ? [] : [index === 0 && required ? display : `${name}:${display}`]);
    startTyping(`/${[invocation, ...words].join(" ")} `);
  }

  // Whether the fields hold more than simcord can place: a label, a second value, or a name for an id.
  function needsReading({ options, missingRequired }) {
    return options.some(({ present, valid, display }) =>
      present && (!valid || /[a-z] ?[:=]/i.test(display) || (missingRequired.length > 0 && /\S \S/.test(display))));
  }

  async function sendLine() {
    unsent.push(box.value);
    write("");
    if (unsent.length > 1) return;
    while (unsent.length) {
      await idle();
      send({ content: unsent[0] });
      await idle();
      if (state.lastAction?.rejected) write([...unsent.splice(0), box.value].join("\n").trim());
      else unsent.shift();
    }
  }

  function onSubmit(event) {
    if (event.target !== ui.composerForm || composer.report().editTargetId) return;
    if (state.pendingAction?.kind === "run_command" && picked()) return take(event);
    const draft = picked();
    if (draft && !holdsFile(draft) && (needsReading(draft) || (busy() && draft.submittable))) unpick();
    if (picked() || !(busy() || /^[\s`]*\//.test(box.value))) return;
    take(event);
    if (box.value.trim()) void sendLine();
  }

  // simcord's Enter takes the first entry of any open list, even after a whole command.
  function entersCommand(target) {
    const draft = picked();
    if (draft) {
      const typedIn = target.matches(".command-option-input") ? target.value : target.matches("body, .command-chip");
      return typedIn && (draft.submittable || needsReading(draft));
    }
    if (target !== box) return false;
    const entry = ui.composerForm.querySelector(".command-entry.is-active");
    if (!entry) return true;
    if (entry.querySelector("strong").textContent !== box.value.trim().toLowerCase()) return false;
    entry.click();
    if (picked().submittable) unpick();
    return true;
  }

  // Text that is typed or pasted outside any field would go nowhere.
  function catchText(target) {
    if (state.modalHandle) return;
    const draft = picked();
    if (draft && state.pendingAction?.kind === "run_command") {
      startTyping("");
    } else if (target.matches("body, button, .command-row, .channel-timeline")) {
      if (!draft) box.focus();
      else if (!holdsFile(draft)) unpick();
    }
  }

  // After the arrow keys, Enter means "this entry".
  let choosing = false;
  function onKey(event) {
    const { target, key } = event;
    if (event.isComposing || event.ctrlKey || event.metaKey) return;
    if (key === "Enter" && !event.shiftKey && !choosing && entersCommand(target)) {
      take(event);
      if (target !== box || !picked()) ui.composerForm.requestSubmit();
    } else if (/^\S$/u.test(key)) {
      catchText(target);
    }
    choosing = key === "ArrowDown" || key === "ArrowUp";
  }

  document.addEventListener("submit", onSubmit, true);
  document.addEventListener("keydown", onKey, true);
  document.addEventListener("paste", () => catchText(document.activeElement), true);
  // A phone shows its keyboard only for a tap on something that takes text.
  ui.composerForm.addEventListener("click", ({ target }) => target.matches(".command-row") && catchText(target));
}
