"""The words around a subject, which the readers of its parts take in turn."""

from collections.abc import Iterator

from navplanner.streets.places.typed_text import TypedText


class FreeWords:
    def __init__(self, typed: TypedText, subject: range) -> None:
        self.typed, self.subject, self.words, self.together = typed, subject, typed.words, typed.are_together
        self.in_town: set[int] = set()
        self._free = [at not in subject for at in typed.everything]

    def has(self, span: range) -> bool:
        return all(self._free[span.start : span.stop])

    def take(self, span: range) -> range:
        self._free[span.start : span.stop] = [False] * len(span)
        return span

    def text(self, at: int) -> str:
        """Empty unless the word is still free."""
        return self.words[at].text if 0 <= at < len(self.words) and self._free[at] else ""

    def texts(self, span: range) -> list[str]:
        return self.typed.texts[span.start : span.stop]

    def beside(self, at: int, step: int) -> str:
        """The free word before or after, unless a comma parts them."""
        return self.text(at + step) if self.together(at, at + step) else ""

    def leads_subject(self, at: int) -> bool:
        return at + 1 == self.subject.start and self.together(at, at + 1)

    def runs(self) -> Iterator[range]:
        for start in [at for at, is_free in enumerate(self._free) if is_free and not self.beside(at, -1)]:
            stop = start + 1
            while self.beside(stop - 1, 1):
                stop += 1
            yield range(start, stop)
