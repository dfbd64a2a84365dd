// The minutes of a reach. A link always parts them by commas, but in many languages the box has decimal commas.

function hasDecimalComma() {
  return (0.5).toLocaleString(document.documentElement.lang).includes(",");
}

/** What the box shows for a link's minutes. */
function minutesText(minutes) {
  return hasDecimalComma() ? minutes.replace(/, */g, "; ").replace(/\.(?=\d)/g, ",") : minutes;
}

/** The link's minutes for what was typed. "2,5" is one number, but "5,10" and "2,4,6" are lists in any language. */
function minutesIn(text) {
  if (!hasDecimalComma()) return text;
  const isPartedOtherwise = /[; ] *\d/.test(text);
  const spelt = (run) => {
    const isDecimal = /^(0,\d+|\d+,\d)$/.test(run) || (isPartedOtherwise && /^\d+,\d+$/.test(run));
    return isDecimal ? run.replace(",", ".") : run;
  };
  return text.replace(/[\d.]+(,[\d.]+)+/g, spelt).replace(/ *; */g, ",");
}
