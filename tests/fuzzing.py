"""Damage good inputs at random. A parser must give a result or a NavError, and never hang.

The seed is fixed. For a longer run on other inputs, set NAVPLANNER_FUZZ to how many times as long, such as 50.
"""

import io
import os
import random
import re
import time
import traceback
import zipfile
from collections import Counter

from navplanner import NavError

EFFORT = int(os.environ.get("NAVPLANNER_FUZZ", "1"))
# Of CPU time, where an input takes milliseconds.
HANG_S = 3
LONG_RUN = 20_000
NUMBERS = [
    "0", "00", "-0", "-1", "1", "7", "24", "25", "31", "60", "99", "366", "9999", "0001", "2147483648", "9" * 19,
    "9" * 25, "9" * 400, "9" * 5000, "1e9", "1e18", "1e308", "1e999", "-1e999", "1e-320", "nan", "inf", "0.5", "1,5",
    "1.000,5", "1_0", "0x1", "٣", "²", "①", "１", "½", "",
]  # fmt: skip
SCRAPS = [
    *" \t\n\r\0,;:|.-–+/\\\"'()[]{}<>=@#%&*?~_°", "\ufeff", "\u2028", "\x1c", "\x85", "\u200b", "\u0301", "İ", "ß", "ǆ",
    "路", "😀", "null", "true", "[]", "{}", '""', "#N/A", "Total", "24:00", "23:59:60", "12pm", "0001-01-01 00:00",
    "9999-12-31 23:59:59", "2027-02-30", "2027-03-28 02:30", "+23:59", "+99:99", "Z", "\\ud800",
]  # fmt: skip
TOKEN = re.compile(r"\d+(?:\.\d+)?|[^\W\d]+|.", re.DOTALL)


def damaged_text(rng, sample, others):
    """A few edits to its numbers, words, cells or lines. Words come from the other samples too."""
    text = sample
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        separator = rng.choice(["", "", "", "", ",", "\n"])
        parts = (text.split(separator) if separator else TOKEN.findall(text)) or [""]
        at, other = rng.randrange(len(parts)), rng.choice(others)
        borrowed = rng.choice((other.split(separator) if separator else TOKEN.findall(other)) or [""])
        numbers = [index for index, part in enumerate(parts) if part[:1].isdigit()]
        match rng.randrange(10):
            case 0 | 1 | 2:
                parts[rng.choice(numbers or [at])] = rng.choice(NUMBERS)
            case 3:
                parts[at] = rng.choice(SCRAPS)
            case 4:
                parts.insert(at, rng.choice(SCRAPS))
            case 5:
                parts[at] = borrowed
            case 6:
                parts.insert(at, borrowed)
            case 7 | 8:
                del parts[at : at + rng.choice([1, 1, 2, 5, len(parts)])]
            case _:  # long runs show a pattern that backtracks
                run = separator.join(parts[at : at + rng.randint(1, 2)]) + separator
                most = 30 if "\n" in run else LONG_RUN // (len(run) + 1)  # many good rows are rightly slow
                parts.insert(at, run * rng.choice([2, 2, 30, most]))
        text = separator.join(parts)
    return text


def damaged_bytes(rng, sample, _):
    """Half the edits fall near the start, where the header is."""
    data = bytearray(sample[: rng.randrange(1, len(sample))] if rng.random() < 0.1 else sample)
    for _ in range(rng.choice([1, 1, 2, 4])):
        at = rng.randrange(min(len(data), rng.choice([400, len(data)])))
        data[at] = rng.choice([0, 1, 127, 128, 255, data[at] ^ 1, rng.randrange(256)])
    return bytes(data)


def damaged_archive(rng, sample, others):
    """Mostly inside one of its parts, where no checksum gives the damage away."""
    if rng.random() < 0.2:
        return damaged_bytes(rng, sample, others)
    with zipfile.ZipFile(io.BytesIO(sample)) as source, zipfile.ZipFile(result := io.BytesIO(), "w") as target:
        parts = {name: source.read(name).decode() for name in source.namelist()}
        name = rng.choice([name for name in parts if re.search("sheet1.xml|Strings|workbook|styles", name)])
        parts[name] = damaged_text(rng, parts[name], [parts[name]])
        for name, text in parts.items():
            target.writestr(zipfile.ZipInfo(name), text)
    return result.getvalue()


def through(file, read):
    """For a parser that takes a file."""

    def write_and_read(content):
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return read(file)

    return write_and_read


def fuzz(parse, samples, rounds=200, damage=damaged_text):
    """Every sample must parse as it is. Fails with the shortest input for each kind of fault."""
    for sample in samples:
        parse(sample)
    rng, faults, outcomes = random.Random(EFFORT), {}, Counter()
    for _ in range(rounds * EFFORT):
        given = damage(rng, rng.choice(samples), samples)
        outcome, fault = _attempt(parse, given)
        if outcome == "hang":  # the first time, it may have compiled a kernel
            outcome, fault = _attempt(parse, given)
        outcomes[outcome] += 1
        if fault:
            faults[fault] = min(faults.get(fault, given), given, key=len)
    assert not faults, "".join(f"\n{fault}\n    from {_shortened(given)}" for fault, given in faults.items())
    assert outcomes["result"], "The damage is too heavy to reach far into the parser."


def _attempt(parse, given):
    started, outcome = time.process_time(), "result"
    try:
        parse(given)
    except NavError:
        outcome = "refusal"
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # a panic in a Rust library is no Exception
        frames = traceback.extract_tb(error.__traceback__)
        last = [frame for frame in frames if "site-packages" not in frame.filename and "navplanner" in frame.filename]
        frame = (last or frames)[-1]
        return "fault", f"{type(error).__name__} at {frame.filename}:{frame.lineno}: {frame.line}"
    return ("hang", "It hangs.") if time.process_time() - started > HANG_S else (outcome, None)


def _shortened(given):
    return re.sub(r"(.{1,200}?)\1{20,}", lambda run: f"<{len(run[0]) // len(run[1])} x {run[1]}>", repr(given))[:3000]
