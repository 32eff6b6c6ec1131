// Appended to simcord's app.js. Its tools for developers give way to channels, people, and lines to try.
{
  const labelled = (element, label) => Object.assign(element, { ariaLabel: label });

  const people = labelled(make("nav", "people"), "View as");
  const channels = labelled(make("nav", "channels"), "Channels");
  const lines = labelled(make("nav", "lines"), "Lines to try");
  const gist = make("p", "channel-topic");

  function drawChannels(here, typist) {
    channels.replaceChildren(...STOPS.map((stop) => {
      const tab = button("channel-tab", `# ${stop.name}`, () =>
        dispatch("viewer", { viewer_id: stop.viewer, channel_id: stop.channel }));
      tab.append(make("small", "", stop.gist));
      tab.ariaCurrent = String(stop === here);
      return tab;
    }));
    channels.querySelector("[aria-current=true]")?.scrollIntoView({ inline: "nearest", block: "nearest" });
    gist.textContent = here?.gist ?? "";
    // A channel opens as whoever can best try it, so say who is typing.
    const toTry = (here?.lines ?? []).map((line) => button("line", line, () => startTyping(line)));
    lines.replaceChildren(make("span", "typist", `Try as ${typist?.name}`), ...toTry);
  }

  // Whoever the newest ping is for is who to view as next.
  function waitedOn({ timeline, messages }) {
    return timeline.map((id) => messages[id].mention_user_ids).findLast((users) => users.length) ?? [];
  }

  function drawPeople(snapshot) {
    const pinged = waitedOn(snapshot);
    people.replaceChildren(make("span", "", "View as"), ...snapshot.viewers.map(({ id, name }) => {
      const chip = button("person", name, () => dispatch("viewer", { viewer_id: id }));
      chip.ariaCurrent = String(id === snapshot.viewerId);
      if (id !== snapshot.viewerId && pinged.includes(id)) chip.append(labelled(make("b", "pinged", "@"), "was pinged"));
      return chip;
    }));
  }

  // Drawn only when it changes, since a button that is replaced between press and release loses its click.
  let drawn = "";
  afterRender.push((snapshot) => {
    const showing = JSON.stringify([snapshot.channelId, snapshot.viewerId, waitedOn(snapshot)]);
    if (showing === drawn) return;
    drawn = showing;
    const viewer = snapshot.viewers.find(({ id }) => id === snapshot.viewerId);
    drawChannels(STOPS.find(({ channel }) => channel === snapshot.channelId), viewer);
    drawPeople(snapshot);
  });

  const notice = Object.assign(make("p", "notice"), { role: "status" });
  const updateAsSimcord = updateActionStatus;
  updateActionStatus = () => {
    updateAsSimcord();
    const lost = state.closed || !["idle", "healthy", "recovered"].includes(state.transport.state);
    const thinking = state.pendingAction && !state.pendingAction.queryIntent;
    notice.hidden = !(lost || thinking);
    notice.textContent = lost ? "The demo is not answering. Reload, or start it again." : "Rolepoint is thinking…";
  };

  if (!state.capability) {
    const advice = "This address is incomplete. Open the whole one that the demo printed, with the part after the #.";
    document.body.replaceChildren(Object.assign(make("p", "incomplete", advice), { role: "alert" }));
    addEventListener("hashchange", () => location.reload());
  }

  document.title = "Rolepoint demo";
  ui.toolbar.append(make("strong", "brand", "🎲 Rolepoint", make("small", "", "The real bot, on a simulated server")), people);
  ui.workspace.prepend(channels);
  ui.channelName.after(gist);
  ui.composerForm.before(notice, lines);
}
