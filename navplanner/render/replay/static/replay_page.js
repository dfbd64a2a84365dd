// A saved replay.

async function start(packed) {
  document.title = packed.title;
  document.documentElement.lang = packed.language;
  new Replay(await unpack(packed), document.querySelector("main"));
}
