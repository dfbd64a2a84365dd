// The headings, rows and lines that a panel is made of.

/** A line breaks between its phrases, and inside one only if that cannot fit, so that a number keeps its unit. */
function phrases(text) {
  if (!text) return null;
  return text.split(/(?<= ·) /).map((phrase, at) => [at > 0 && " ", element("span", { class: "np-phrase" }, phrase)]);
}

function heading(first, second, title, ...timings) {
  const main = element("h1", {}, first, second && [" ", phrases(second)]);
  return element("header", {}, main, element("small", {}, phrases(title)), timings.map(timingLine));
}

/** It acts as a button, but a real one's text could not be selected. A drag that selects is no click. */
function selectableRow(name, act, ...children) {
  const row = element("div", { class: `np-row ${name}`, role: "button", tabindex: 0 }, children);
  row.addEventListener("click", () => getSelection().isCollapsed && act(row));
  row.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    act(row);
  });
  return row;
}

/** When a result is for, and whether its times include traffic. */
function timingLine(text) {
  return text && element("small", { class: "np-timing" }, phrases(text));
}

function visitLines({ lines }) {
  return lines?.map((line) => element("span", { class: "np-visit" }, phrases(line)));
}
