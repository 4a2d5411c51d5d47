"""Logged games as a table, CSV or JSON."""

import csv
import io
import json
import sys
from collections.abc import Iterable
from datetime import UTC, datetime

from demine.session.names import printable
from demine.session.treasure import score_text
from demine.store.entry import Entry

FIELDS = (
    *("id", "game", "variant", "name", "result", "score", "seconds"),
    *("rows", "cols", "assisted", "played_at"),
)
_FORMULA_STARTS = ("=", "+", "-", "@")
_COLUMNS = ("Id", "Game", "Board", "Name", "Result", "Score", "Time", "Date")
_NUMERIC_COLUMNS = ("Id", "Score", "Time")


def _values(entry: Entry) -> tuple[object, ...]:
    summary, score = entry.summary, entry.summary.score
    return (
        entry.receipt.id,
        summary.game,
        summary.variant,
        summary.name and printable(summary.name),
        summary.result.value,
        int(score) if score is not None and score.is_integer() else score,
        summary.ms / 1000,
        summary.rows,
        summary.cols,
        summary.assisted,
        datetime.fromtimestamp(entry.played_at, UTC).isoformat(timespec="seconds"),
    )


def print_json(entries: Iterable[Entry]) -> None:
    _write_utf8()
    for entry in entries:
        print(json.dumps(dict(zip(FIELDS, _values(entry), strict=True)), ensure_ascii=False))


def print_csv(entries: Iterable[Entry]) -> None:
    _write_utf8()
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(FIELDS)
    writer.writerows(map(_as_csv_cell, _values(entry)) for entry in entries)


def _write_utf8() -> None:
    # A redirected stream on Windows would otherwise lose every name outside its code page.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")


def _as_csv_cell(value: object) -> object:
    if isinstance(value, bool):
        return json.dumps(value)
    # Spreadsheets run such a cell as a formula unless an apostrophe leads.
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def print_tables(sections: dict[str, list[Entry]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    if not any(sections.values()):
        print("No games yet.")
        return
    # A pipe has no width to respect, and a folded name could not be searched for.
    console = Console(width=None if sys.stdout.isatty() else 200)
    for title, entries in sections.items():
        if not entries:
            continue
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, show_edge=False)
        for heading in _COLUMNS:
            is_numeric = heading in _NUMERIC_COLUMNS
            table.add_column(heading, justify="right" if is_numeric else "left", overflow="fold")
        for entry in entries:
            table.add_row(*map(Text, _table_row(entry)))
        console.print(Text(title, style="bold"), table, "")
    if any(entry.summary.assisted for entries in sections.values() for entry in entries):
        print("* assisted or on a known board, so not ranked")


def _table_row(entry: Entry) -> tuple[str, ...]:
    summary = entry.summary
    return (
        str(entry.receipt.id),
        summary.game,
        summary.variant,
        printable(summary.name or ""),
        summary.result + ("*" if summary.assisted else ""),
        "" if summary.score is None else score_text(summary.score),
        f"{summary.ms / 1000:.1f} s",
        datetime.fromtimestamp(entry.played_at).strftime("%Y-%m-%d"),
    )
