// Appended to simcord's app.js. It spares the page work that only simcord's own screenshots need.
{
  // simcord would wait for 30 MB of fonts, whether or not any text is in them.
  presentation.fonts = () => document.fonts.ready;
  // It would also ask the server how large to be. frame.css says.
  presentation.observe = () => {};

  // It builds two of these for each message whenever anything changes, and they are slow to build.
  const { DateTimeFormat } = Intl;
  const formats = new Map();
  Intl.DateTimeFormat = function (...options) {
    const key = JSON.stringify(options);
    if (!formats.has(key)) formats.set(key, new DateTimeFormat(...options));
    return formats.get(key);
  };
}
