"""Copies a served league while it runs. The copy can be served as it is."""

import os
import shutil
from pathlib import Path

from arena.bots.find import is_shipped
from arena.inputs.errors import InputError, Location
from arena.inputs.paths import RESULTS_FILE, usual_results
from arena.league.files.entries import submissions_folder
from arena.league.files.maps import map_id
from arena.server.intake import keeping_uploads
from arena.server.served_league import Part, ServedLeague
from arena.server.state import uploads
from arena.server.state.database import STATE_FILE, open_state
from arena.store.copies import copy_database
from arena.store.errors import DatabaseError


def back_up(served: ServedLeague, target: Path) -> Path:
    """Write the new folder `target`, and return the league file in it."""
    target = target.absolute()
    if not (served.folder / STATE_FILE).exists():
        cause = "no server has used this folder"
        raise InputError(cause, "Give the server's own --out.", Location(served.out))
    if os.path.lexists(target):
        raise InputError("this exists already", "Name a new folder.", Location(target))
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.mkdir(mode=0o700, parents=True)
    except OSError as error:
        cause = f"cannot make this folder ({error.strerror})"
        raise InputError(cause, "Remove it, or name another.", Location(partial)) from None
    try:
        copy = ServedLeague(
            partial / served.file.name, partial / usual_results(served.file), served.spec
        )
        _copy_state(served, copy)
        _copy_named_files(served, partial)
        os.sync()
        partial.rename(target)
    except (OSError, DatabaseError) as error:
        shutil.rmtree(partial, ignore_errors=True)
        cause = f"the backup failed ({error})"
        raise InputError(cause, "Make room, or name another folder.", Location(target)) from None
    return target / served.file.name


def _copy_state(served: ServedLeague, copy: ServedLeague) -> None:
    """Whatever one step's copy refers to is copied by a later step, and is never deleted."""
    with keeping_uploads(served):
        copy_database(served.folder / STATE_FILE, copy.folder / STATE_FILE)
        with open_state(copy.folder) as db:
            waiting = [Path(str(upload.id), upload.file) for upload in uploads.queue(db)]
        for name in waiting:
            _copy(served.uploads / name, copy.uploads / name)
    _copy(served.log_file(0).parent, copy.log_file(0).parent)
    for part in filter(served.has_results, Part):
        copy_database(served.results(part) / RESULTS_FILE, copy.results(part) / RESULTS_FILE)
        _copy(served.results(part) / "snapshots", copy.results(part) / "snapshots")
    entries, copied = submissions_folder(served.file), submissions_folder(copy.file)
    for pattern in ("[!.v]*", "v*"):  # The index and the record come before the versions.
        for path in sorted(entries.glob(pattern)):
            _copy(path, copied / path.name)


def _copy_named_files(served: ServedLeague, target: Path) -> None:
    """Copy the league file, and the files in its folder that it names."""
    league, base = served.spec, served.file.parent
    named = [served.file, *filter(None, [league.roster])]
    maps = {*league.maps, *(name for stage in league.stages for name in stage.maps)}
    named += [f for f in (*base.glob("*.y*ml"), *base.glob("*/*.y*ml")) if map_id(f.name) in maps]
    named += [provider.secret_file for provider in league.server.providers]
    named += [e.source for e in (*served.listed(), league.fill) if e and not is_shipped(e.source)]
    for inner in {Path(os.path.relpath(path, base)) for path in named}:
        if ".." not in inner.parts:
            _copy(base / inner, target / inner)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, symlinks=True, dirs_exist_ok=True)
    elif source.exists():
        shutil.copy2(source, target)
