"""What came of locating a sheet, in a few lines."""

from typing import Any

from navplanner.errors import MAX_PROBLEMS_LISTED

PRECISIONS = {
    "street": "only to the street", "postcode": "only to the postcode", "town": "only to the town",
    "coordinates": "by coordinates", "manual": "by hand",
}  # fmt: skip


def sheet_summary(sheet: Any) -> str:
    failed, total = sheet.failed, len(sheet.rows)
    lines = [f"Line {row.line}: {row.problem}" for row in failed[:MAX_PROBLEMS_LISTED]]
    if len(failed) > len(lines):
        lines.append(f"{len(failed) - len(lines):,} more rows have their reason in the column {sheet.titles[-1]}.")
    counts = ", ".join(f"{count:,} {PRECISIONS.get(name, name)}" for name, count in sheet.precisions.most_common())
    found = f"Found {total - len(failed):,} of {total:,} {'row' if total == 1 else 'rows'}"
    return "\n".join([*lines, f"{found}: {counts}." if counts else f"{found}."])
