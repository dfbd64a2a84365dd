// One search's visits, from visits.py: a row for each time that an item joined the frontier, round by round.

class Visits {
  constructor(trial, language) {
    this.trial = trial;
    const options = { useGrouping: "always", maximumFractionDigits: 9 };
    this.numeral = new Intl.NumberFormat(language, options).format;
    // A state that waited more than once was explored by its last and cheapest path, which comes last.
    this.exploredBy = new Int32Array(trial.steps).fill(-1);
    for (let round = 0; round + 1 < trial.first_step.length; round++) {
      for (let at = trial.first_visit[round]; at < trial.first_visit[round + 1]; at++) {
        if (trial.explored_at[at] < trial.first_step[round + 1]) this.exploredBy[trial.explored_at[at]] = at;
      }
    }
  }

  roundAt(step) {
    return Math.max(this.trial.first_step.findLastIndex((first) => first < step), 0);
  }

  /** The visit that `step` explored, or -1. */
  latest(step) {
    return this.exploredBy[step - 1] ?? -1;
  }

  /** The visit that an item's colour stands for, or -1: the cheapest that waits, else the cheapest explored. */
  of(item, step) {
    const { items, explored_at: exploredAt, waited, first_visit: firstVisit, cost } = this.trial;
    const round = this.roundAt(step);
    const reached = [];
    for (let at = items.indexOf(item, firstVisit[round]); at < firstVisit[round + 1] && items[at] === item; at++) {
      if (exploredAt[at] - waited[at] < step) reached.push(at);
    }
    const waiting = reached.filter((at) => exploredAt[at] >= step);
    return (waiting.length ? waiting : reached).sort((one, other) => cost.units[one] - cost.units[other])[0] ?? -1;
  }

  status(visit, step) {
    if (visit < 0) return say("Not reached");
    const exploredAt = this.trial.explored_at[visit];
    return exploredAt < step ? say("Explored at step {}", this.numeral(exploredAt + 1)) : say("Frontier");
  }

  /** A stack or a queue ranks by the time of arrival. */
  values(visit) {
    if (visit < 0) return "";
    const { cost, estimate, rank, own_rank: ownRank, explored_at: exploredAt, waited } = this.trial;
    const read = ({ units, decimals, is_known: isKnown }) => (isKnown[visit] ? units[visit] / 10 ** decimals : NaN);
    const [g, h] = [cost, estimate].map(read);
    const shown = (value, words) => !Number.isNaN(value) && words(this.numeral(value));
    const parts = [shown(g, (text) => `g = ${text}`), shown(h, (text) => `h = ${text}`)];
    if (rank || ownRank) {
      const total = ownRank ? read(ownRank) : (rank.cost && rank.cost * g) + (rank.estimate && rank.estimate * h);
      parts.push(shown(total, (text) => say("rank {}", text)));
    } else if (waited[visit] > 0) {
      parts.push(say("added at step {}", this.numeral(exploredAt[visit] - waited[visit] + 1)));
    }
    return parts.filter(Boolean).join(" · ");
  }
}
