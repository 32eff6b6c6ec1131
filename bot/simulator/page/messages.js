// Appended to simcord's app.js. Messages behave as Discord's do.
{
  ui.messageList.addEventListener("click", ({ target }) => {
    if (target.matches(".command-mention")) startTyping(`${target.textContent} `);
  });

  // A new message answers whoever is viewing, so it is shown.
  let newest = null;
  async function showNewest() {
    if (ui.messageList.lastElementChild === newest) return;
    newest = ui.messageList.lastElementChild;
    await idle();
    if (!state.snapshot?.history?.hasAfter) ui.timeline.scrollTop = ui.timeline.scrollHeight;
  }
  new MutationObserver(showNewest).observe(ui.messageList, { childList: true });
}
