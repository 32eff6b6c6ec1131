// Appended to simcord's app.js. Its tools for developers give way to channels, people, and lines to try.
{
  const make = (tag, className, ...children) => {
    const element = Object.assign(document.createElement(tag), { className });
    element.append(...children);
    return element;
  };
  const button = (className, label, onClick) =>
    Object.assign(make("button", className, label), { type: "button", onclick: onClick });
  const labelled = (element, label) => Object.assign(element, { ariaLabel: label });

  const people = labelled(make("nav", "people"), "View as");
  const channels = labelled(make("nav", "channels"), "Channels");
  const lines = labelled(make("nav", "lines"), "Lines to try");

  function drawChannels(here) {
    channels.replaceChildren(...STOPS.map((stop) => {
      const tab = button("channel-tab", `# ${stop.name}`, () =>
        dispatch("viewer", { viewer_id: stop.viewer, channel_id: stop.channel }));
      tab.append(make("small", "", stop.gist));
      tab.ariaCurrent = String(stop === here);
      return tab;
    }));
    channels.querySelector("[aria-current=true]")?.scrollIntoView({ inline: "nearest", block: "nearest" });
    lines.replaceChildren(...(here?.lines ?? []).map((line) => button("line", line, () => startTyping(line))));
  }

  // Whoever the newest ping is for, and has not acted since, is who to view as next.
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
  const renderInside = renderSnapshot;
  renderSnapshot = (snapshot, ...rest) => {
    const here = STOPS.find(({ channel }) => channel === snapshot.channelId);
    const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const profile = { ...snapshot.profile, timezone, presentationTime: new Date().toISOString() };
    renderInside({ ...snapshot, profile, channel: { ...snapshot.channel, topic: here?.gist } }, ...rest);
    const showing = JSON.stringify([snapshot.channelId, snapshot.viewerId, waitedOn(snapshot)]);
    if (showing === drawn) return;
    drawn = showing;
    drawChannels(here);
    drawPeople(snapshot);
  };

  document.title = "Rolepoint demo";
  ui.toolbar.append(make("strong", "brand", "🎲 Rolepoint", make("small", "", "The real bot, on a simulated server")), people);
  ui.workspace.prepend(channels);
  ui.composerForm.before(lines);
}
