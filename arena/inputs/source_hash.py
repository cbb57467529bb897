"""Hashes the arena's own source files."""

import hashlib
from collections.abc import Collection, Iterable
from pathlib import Path


def source_hash(folders: Iterable[Path], suffixes: Collection[str]) -> str:
    """A hash of the names and contents of the files in these folders that have these suffixes."""
    digest = hashlib.sha256()
    for folder in folders:
        for file in sorted(file for suffix in suffixes for file in folder.rglob(f"*{suffix}")):
            digest.update(f"{folder.name}/{file.relative_to(folder)}\0".encode())
            digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:12]
