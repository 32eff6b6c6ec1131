// Appended to simcord's app.js. Messages behave as Discord's do.
{
  ui.messageList.addEventListener("click", ({ target }) => {
    if (target.matches(".command-mention")) startTyping(`${target.textContent} `);
  });

  // simcord has no Apps menu. Its entries go under a post that holds rolls, where they can be found.
  function offerApps({ timeline, messages }) {
    for (const id of timeline.filter((id) => !messages[id].author.bot && messages[id].content?.includes("[["))) {
      const element = ui.messageList.querySelector(`[data-message-id="${id}"]:not(:has(.apps))`);
      element?.append(...MESSAGE_COMMANDS.map((name) => button("apps", `Apps › ${name}`, async () => {
        await idle();
        send({ content: name, apps_menu_of: id });
      })));
    }
  }

  // A link to a message is a chip that scrolls to it, and never leads to the real Discord.
  function linkMessages() {
    for (const link of ui.messageList.querySelectorAll('a[href^="https://discord.com/channels/"]')) {
      const [channel, message] = link.pathname.split("/").slice(3);
      const chip = make("span", "mention jump", `#${STOPS.find((stop) => stop.channel === channel)?.name ?? ""} › 💬`);
      chip.onclick = () => ui.messageList.querySelector(`[data-message-id="${message}"]`)?.scrollIntoView();
      link.replaceWith(chip);
    }
  }

  // simcord opens a form on its Close button, which the first space typed would press.
  let form = null;
  function enterForm() {
    if (state.modalHandle === form) return;
    form = state.modalHandle;
    requestAnimationFrame(() => ui.modal.querySelector(".modal-input")?.focus());
  }
  afterRender.push(offerApps, linkMessages, enterForm);

  // A new message answers whoever is viewing, so it is shown.
  let newest = null;
  async function showNewest() {
    if (ui.messageList.lastElementChild === newest) return;
    newest = ui.messageList.lastElementChild;
    await idle();
    if (state.snapshot?.history?.hasAfter) return;
    ui.timeline.scrollTop = ui.timeline.scrollHeight;
    ui.newMessages.hidden = true; // simcord hides it only on a scroll, and there may have been none
  }
  new MutationObserver(showNewest).observe(ui.messageList, { childList: true });
}
