"""Choose whose address a table gives, so that a billing town never joins a shipping street."""

from navplanner.streets.inputs.stop_address import PARTS
from navplanner.streets.inputs.stop_titles import BILLING, SHIPPING, Title

STREETS = ("address", "street")
# Unlike a billing address, these are stops as much as the delivery is.
STARTS = {"pickup", "from", "origin"}


def one_owner(titles: dict[int, Title]) -> tuple[str, dict[int, Title], set[int]]:
    """The owner, the titles that may be read with theirs, and the columns that are surely someone else's."""
    streets = {column: title for column, title in titles.items() if title.role in STREETS}
    housed = {title.owner for title in streets.values() if title.is_sure}
    placed = {title.owner for title in titles.values() if title.role not in ("name", "id")}
    best = min((title.rank for title in streets.values()), default=0)
    candidates = {title.owner for title in streets.values() if title.rank == best or title.owner == SHIPPING}
    if SHIPPING in (candidates or placed) and not STARTS & (candidates or placed):
        owner = SHIPPING
    elif len(candidates) == 1:
        (owner,) = candidates
    else:
        return "", titles, set()

    def owner_of(column: int) -> str:
        """A bare "City" among several addresses goes with the one before it."""
        title = titles[column]
        if title.owner or "" in housed or len(housed) < 2 or title.role not in PARTS:
            return title.owner
        return streets[max((at for at in streets if at < column), default=min(streets))].owner

    # With one bare address, "Billing City" may be its only town.
    others = (housed | ({BILLING} if owner else set())) - {owner}
    foreign = {at for at in titles if owner_of(at) in others and (titles[at].owner or titles[at].role in PARTS)}
    kept = {
        column: title
        for column, title in titles.items()
        if column not in foreign and not (owner and title.role in PARTS and title.owner not in ("", owner))
    }
    return owner, kept, foreign
