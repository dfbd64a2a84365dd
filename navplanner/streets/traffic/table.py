"""Traffic as the user holds it: rules that name no segment, so that they fit any extract of the map."""

import logging
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.network.build import Network
from navplanner.streets.network.congestion import Congestion
from navplanner.streets.network.profiles import Profile
from navplanner.streets.traffic.cells import read_name, written_columns
from navplanner.streets.traffic.laying import lay
from navplanner.streets.traffic.rules import ANY_ID, QUANTITIES, Rules
from navplanner.support.arrays import read_only

MOST_NAMED = 3


class Traffic:
    """Speeds, slowdowns and junction delays by hour of the week, from `read_traffic` or `Planner.learn_traffic`.

    Give it to `Planner.with_traffic`, or `save` it as .csv.
    """

    result_kind = "traffic"

    def __init__(self, rules: Rules, source: str = "The traffic") -> None:
        self.rules, self.source = read_only(rules), source

    def __len__(self) -> int:
        return len(self.rules)

    def __repr__(self) -> str:
        return f"Traffic({', '.join([*self.modes, f'{len(self):,} rows'])})"

    @property
    def modes(self) -> list[str]:
        """Those that its rows are for. A feed names none."""
        return [mode.decode(errors="ignore") for mode in np.unique(self.rules["mode"]).tolist() if mode]

    def columns(self) -> dict[str, list[Any]]:
        """The cells of its file, by title. An empty one is None."""
        return written_columns(self.rules)

    def to_frame(self) -> Any:
        """A DataFrame of the rows of its file."""
        import pandas as pd

        types = {"way": "Int64", "node": "Int64"} | dict.fromkeys(QUANTITIES, "float64")
        return pd.DataFrame({title: pd.array(cells, types.get(title)) for title, cells in self.columns().items()})

    def congestion(self, network: Network, profile: Profile) -> Congestion:
        """How it lies on a network. It says which rows are left out."""
        rules = self._serving(profile)
        congestion, is_used = lay(rules, network, profile)
        self._say_unused(rules["where"], is_used, profile)
        return congestion

    def serves(self, mode: str) -> bool:
        return bool(self._is_for(mode).any())

    def check_serves(self, mode: str) -> None:
        if not self.serves(mode):
            raise BadInput(
                f"{self.source} is for {' and '.join(self.modes)} travel, not {mode}. "
                f"Learn from {mode} tracks, or write {mode} in its column mode."
            )

    def _is_for(self, mode: str) -> np.ndarray:
        return np.isin(self.rules["mode"], [b"", read_name(mode)])

    def _serving(self, profile: Profile) -> Rules:
        """A row without a mode is about motor traffic, whose speed only caps a walker's or a rider's."""
        rules, warn = self.rules, logging.getLogger("navplanner").warning
        self.check_serves(profile.name)
        is_served = self._is_for(profile.name)
        others = " and ".join(mode for mode in self.modes if read_name(mode) != read_name(profile.name))
        if not is_served.all():
            warn("%s: The %s rows for %s travel are not used.", self.source, f"{(~is_served).sum():,}", others)
        rules = rules[is_served]
        is_motor_only = (rules["mode"] == b"") & np.any([~np.isnan(rules[name]) for name in QUANTITIES[1:]], axis=0)
        if not profile.is_motor and is_motor_only.any():
            unused = "%s: The slowdowns and delays of %s rows are not used for %s travel. To use them, give that mode."
            warn(unused, self.source, f"{is_motor_only.sum():,}", profile.name)
            for name in QUANTITIES[1:]:
                rules[name][is_motor_only] = np.nan
        return rules

    def _say_unused(self, where: np.ndarray, is_used: np.ndarray, profile: Profile) -> None:
        if is_used.all():
            return
        unused = where[~is_used]
        has_way, has_node = unused["way"] != ANY_ID, unused["node"] != ANY_ID
        names = {
            "way": np.unique(unused["way"][has_way & ~has_node]).tolist(),
            "node": np.unique(unused["node"][has_node]).tolist(),
            "highway": np.char.decode(np.setdiff1d(unused["highway"], where["highway"][is_used]), errors="ignore"),
        }
        examples = [f"{kind} {name}" for kind, some in names.items() for name in some[:MOST_NAMED] if name != ""]
        such_as = f", such as {', '.join(examples)}" * bool(examples)
        if not is_used.any():
            raise BadInput(
                f"{self.source} selects no street of this map that is open to {profile.name} travel{such_as}. "
                "Is it for another map?"
            )
        logging.getLogger("navplanner").warning(
            "%s: %s of its %s rows are not used, since this map has no such street or node for %s travel%s.",
            self.source, f"{len(unused):,}", f"{len(where):,}", profile.name, such_as,
        )  # fmt: skip
