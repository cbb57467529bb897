"""Copies an SQLite file that may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path


def copy_database(file: Path, copy: Path) -> None:
    """The copy is one plain file with the content of one moment. It appears only when complete."""
    copy.parent.mkdir(parents=True, exist_ok=True)
    (partial := copy.with_name(f".{copy.name}")).unlink(missing_ok=True)
    with (
        closing(
            sqlite3.connect(f"{file.absolute().as_uri()}?mode=rw", uri=True, timeout=30)
        ) as old,
        closing(sqlite3.connect(partial)) as new,
    ):
        old.backup(new)
        new.execute("PRAGMA journal_mode = DELETE")
    partial.replace(copy)
