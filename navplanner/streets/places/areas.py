"""Hold a search to the towns and the postcode that came with it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Prefix

from navplanner.streets.places.gazetteer import Gazetteer
from navplanner.streets.places.table import NOBODY, Context, Evidence, Rank
from navplanner.streets.places.words import fold
from navplanner.support.arrays import Ints

# Where the map knows no town, a place may still be in one that is this near.
UNCHECKED_WITHIN_M = 10_000
# Next door may have another postcode, and maps and people both slip.
NEXT_DOOR_M, NEXT_BLOCK_M = 100, 300
MOST_MEASURED = 300
# People write London EC1, and its codes start with EC1A or EC1M.
DISTRICT = re.compile(r"([a-z]{1,2}\d\d?)[a-z]?")


class Town(NamedTuple):
    """As it was typed, and the localities of that name."""

    text: str
    localities: Sequence[int]
    span: range = range(0)


class PostcodeBook:
    """The map's postcodes, by the ways to write them."""

    def __init__(self, codes: Sequence[str]) -> None:
        self.parts = [fold(code).split() for code in codes]
        self.shapes = {shape_of("".join(parts)) for parts in self.parts}
        self._whole, self._by_start = defaultdict(list), defaultdict(list)
        for number, parts in enumerate(self.parts):
            # Spreadsheets drop leading zeros.
            self._whole["".join(parts).lstrip("0")].append(number)
            for start in {parts[0].lstrip("0"), _district(parts[0])}:
                self._by_start[start].append(number)

    def exactly(self, parts: Sequence[str]) -> list[int]:
        """The code itself, or all those that start with it, as EC1A 9JR starts with EC1A."""
        key = "".join(parts).lstrip("0")
        return sorted({*self._whole.get(key, ()), *self._by_start.get(key, ())})

    def matching(self, parts: Sequence[str]) -> list[int]:
        """Also one that it only adds to, as 21117-1234 adds to 21117."""
        return self.exactly(parts) or self._whole.get(parts[0].lstrip("0"), [])

    def has_whole(self, code: str) -> bool:
        return code.lstrip("0") in self._whole

    def may_be_district(self, code: str) -> bool:
        """As N1 may, unless the map's codes are of another sort."""
        return bool(DISTRICT.fullmatch(code)) and (not self.shapes or any(shape[0] == "a" for shape in self.shapes))


def _district(start: str) -> str:
    return district[1] if (district := DISTRICT.fullmatch(start)) else start.lstrip("0")


def shape_of(code: str) -> str:
    return re.sub(r"\d", "9", re.sub(r"\D", "a", code))


class Area:
    """Where a text says that its subject lies. With no town and no postcode, that is the whole map."""

    def __init__(
        self, gazetteer: Gazetteer, book: PostcodeBook, towns: Sequence[Town], postcode: Sequence[str]
    ) -> None:
        self._gazetteer, self._table, self._book = gazetteer, gazetteer.table, book
        self._towns, self._postcode = towns, postcode
        self._codes = book.matching(postcode) if postcode else []
        self._ranks = [min(self._table.towns.localities[each].rank for each in town.localities) for town in towns]
        self._judged: dict[int, list[int]] = {}

    def narrow(self, members: Ints) -> Ints:
        """Those with the strongest claim to lie here, if any have one."""
        if self._towns and len(members):
            contexts, context = np.unique(self._table.towns.context[members], return_inverse=True)
            score = np.array([self._score(each) for each in contexts.tolist()])[context]
            is_disputed = np.array([Evidence.DISPUTED in self._evidence(each) for each in contexts.tolist()])[context]
            kept = (score > 0) & (~is_disputed | np.isin(self._table.postcodes.code[members], self._codes))
            members, score = members[kept], score[kept]
            kept = self._within_reach(members) & (self._by_postcode(members) > Evidence.OUT)
            members = members[kept & (score == score[kept].max(initial=0))]
        evidence = self._by_postcode(members)
        return members[evidence == evidence.max(initial=Evidence.UNCHECKED)]

    def surely_holds(self, member: int) -> bool:
        is_in_towns = min(self._evidence_below_regions(member), default=Evidence.IN) == Evidence.IN
        has_code = not self._postcode or self.has_code(member)
        return is_in_towns and has_code and self._score(self._table.towns.context.item(member)) > 0

    def disputes(self, member: int) -> bool:
        """Whether it has a town or a postal district of its own, which is not the one in the text."""
        _, code, gap_m, _ = self._table.postcodes
        districts = {self._book.parts[each][0] for each in self._codes}
        is_posted_elsewhere = districts and gap_m[member] == 0 and self._book.parts[code[member]][0] not in districts
        return is_posted_elsewhere or (self.doubts(member) and self._context(member).knows_town)

    def doubts(self, member: int) -> bool:
        return min(self._evidence_below_regions(member), default=Evidence.IN) <= Evidence.DISPUTED

    def vouches_for(self, member: int) -> bool:
        """Whether the text has named the member's town or postcode, or else the map knows of no town there."""
        is_named = max(self._evidence_below_regions(member), default=Evidence.OUT) > Evidence.UNCHECKED
        return self.has_code(member) or is_named or not self._context(member).knows_town

    def has_code(self, member: int) -> bool:
        return self._table.postcodes.code[member] in self._codes

    def unchecked(self, member: int) -> list[str]:
        """The parts of the text that the map does not bear out."""
        judged = zip(self._towns, self._ranks, self._evidence(self._table.towns.context.item(member)), strict=True)
        localities = self._table.towns.localities
        doubts = [
            town.text
            for town, rank, level in judged
            if level <= Evidence.DISPUTED and (rank != Rank.REGION or localities[town.localities[0]].is_outlined)
        ]
        has_code = not self._postcode or self.has_code(member)
        return doubts if has_code else [*doubts, " ".join(self._postcode).upper()]

    def _context(self, member: int) -> Context:
        return self._table.towns.contexts[self._table.towns.context[member]]

    def _evidence_below_regions(self, member: int) -> list[int]:
        evidence = self._evidence(self._table.towns.context.item(member))
        return [level for level, rank in zip(evidence, self._ranks, strict=True) if rank != Rank.REGION]

    def _score(self, context: int) -> int:
        """0 for outside. A region only rules places out."""
        evidence = self._evidence(context)
        judged = zip(evidence, self._ranks, strict=True)
        return 0 if Evidence.OUT in evidence else 1 + sum(level for level, rank in judged if rank != Rank.REGION)

    def _evidence(self, context: int) -> list[int]:
        """For each town that was typed."""
        if context not in self._judged:
            known = self._table.towns.contexts[context]
            found = [max(self._evidence_for(known, each) for each in town.localities) for town in self._towns]
            # Once the town is right, people are loose about districts, and about the city or province around it.
            held = [rank for level, rank in zip(found, self._ranks, strict=True) if level > Evidence.DISPUTED]
            loose = {Rank.DISTRICT, *range(rank + 1, Rank.REGION + 1)} if (rank := _finest_town(held)) else set()
            self._judged[context] = [
                Evidence.UNCHECKED if rank in loose and level <= Evidence.DISPUTED else level
                for level, rank in zip(found, self._ranks, strict=True)
            ]
        return self._judged[context]

    def _evidence_for(self, context: Context, number: int) -> int:
        locality = self._table.towns.localities[number]
        is_ruled_out = locality.is_outlined or (context.knows_town and locality.rank != Rank.REGION)
        return context.evidence.get(number, Evidence.OUT if is_ruled_out else Evidence.UNCHECKED)

    def _within_reach(self, members: Ints) -> np.ndarray:
        contexts, context = np.unique(self._table.towns.context[members], return_inverse=True)
        kept = np.array([self._table.towns.contexts[each].knows_town for each in contexts.tolist()], bool)[context]
        named = (self._table.towns.localities[each] for town in self._towns for each in town.localities)
        points = [each.point for each in named if each.point and each.rank != Rank.REGION]
        for point in points if not kept.all() else ():
            kept |= self._gazetteer.metres(members, point) <= UNCHECKED_WITHIN_M
        return kept | (not points)

    def _by_postcode(self, members: Ints) -> np.ndarray:
        if not self._postcode:
            return np.full(len(members), Evidence.IN)
        _, code, gap_m, bearers = self._table.postcodes
        code, gap_m = code[members], gap_m[members]
        if not self._codes:
            pairs = list(zip(code.tolist(), (gap_m == 0).tolist(), strict=True))
            judged = {pair: self._beside_unknown(*pair) for pair in set(pairs)}
            return np.array([judged[pair] for pair in pairs], int)
        evidence = np.where(np.isin(code, self._codes), Evidence.IN, Evidence.OUT)
        if not evidence.any():
            allowed_m = np.where(gap_m == 0, NEXT_DOOR_M, np.minimum(NEXT_BLOCK_M + 2 * gap_m, UNCHECKED_WITHIN_M))
            ground = bearers.gather(self._codes)
            for at, member in enumerate(members[:MOST_MEASURED].tolist()):
                if self._gazetteer.metres(ground, self._gazetteer.point(member)).min() <= allowed_m[at]:
                    evidence[at] = Evidence.AROUND
        return evidence

    def _beside_unknown(self, code: int, is_own: bool) -> Evidence:
        """A code that the map lacks may be right where the nearest that it has is much like it."""
        if code == NOBODY:
            return Evidence.UNCHECKED
        parts, typed = self._book.parts[code], "".join(self._postcode)
        known = "".join(parts)
        shared = Prefix.similarity(known, typed.zfill(len(known)) if typed.isdigit() else typed)
        # A town has many codes, which differ in their last two places.
        is_alike = parts[0] == self._postcode[0] or shared >= (len(known) - 2 * bool(self._towns) if is_own else 2)
        return Evidence.UNCHECKED if is_alike else Evidence.OUT


def _finest_town(ranks: Sequence[int]) -> int:
    return min((rank for rank in ranks if rank in (Rank.TOWN, Rank.CITY)), default=0)
