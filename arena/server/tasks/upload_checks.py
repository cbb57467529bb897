"""Builds and checks each upload as `arena submit` would, and enters it if it passes."""

import re
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from typing import TextIO

import trio

from arena.authoring.check import CheckReport, check_built
from arena.authoring.check_games import plan_check_games
from arena.authoring.submit import Candidate, as_shown, conclude, freeze_bot, screen
from arena.bots.disk_use import bytes_used
from arena.inputs.errors import InputError
from arena.inputs.text import counted, printable
from arena.league.spec import MAX_BOTS
from arena.server.intake import refuse_over_quota
from arena.server.served_league import ServedLeague
from arena.server.state import uploads
from arena.server.state.database import Database
from arena.server.state.uploads import Upload, UploadStatus
from arena.terminal.check import show_checklist
from arena.terminal.console import file_console
from arena.workers.local import LocalPool

POLL_SECONDS = 0.2
BUILD_LOG_BYTES = 2 << 20


class UploadChecker:
    """Checks one upload at a time. Several may run, and share `entering`."""

    def __init__(
        self, served: ServedLeague, db: Database, pool: LocalPool, entering: trio.Lock
    ) -> None:
        self._served, self._db, self._pool, self._entering = served, db, pool, entering
        self._unfinished: Upload | None = None

    async def run(self) -> None:
        """If this raises an error, the next call first puts its upload back in the queue."""
        if self._unfinished:
            uploads.put_back(self._db, self._unfinished)
        while True:
            self._unfinished = None
            self._unfinished = upload = uploads.claim(self._db)
            if upload is None:
                await trio.sleep(POLL_SECONDS)
                continue
            (file := self._served.log_file(upload.id)).parent.mkdir(exist_ok=True)
            with (
                file.open("w", buffering=1, encoding="utf-8") as opened,
                tempfile.TemporaryDirectory(dir=self._served.uploads / str(upload.id)) as folder,
            ):
                await self._check(upload, Path(folder), _Log(opened, self._served))

    async def _check(self, upload: Upload, folder: Path, log: "_Log") -> None:
        served, source = self._served, folder.parent / upload.file
        log.line(f"Upload {upload.id} of {upload.team_name}: {upload.file}")
        candidate = await freeze_bot(source, upload.team_name, None, folder)
        received = datetime.fromtimestamp(int(upload.received), UTC)
        row = candidate.row.changed(time=received, source=f"upload {upload.id}: {upload.file}")
        candidate = candidate._replace(row=row, shown=Path(upload.file))
        candidate = screen(served.file, served.present(), candidate, late=False)
        size = await trio.to_thread.run_sync(bytes_used, [candidate.copy])
        size = 0 if uploads.is_counted(self._db, upload, row.version) else size
        candidate, report = self._with_room(upload, candidate, size), None
        if candidate.problem is None:
            report = await self._try(upload, candidate, log)
        async with self._entering:
            candidate = self._with_room(upload, candidate, size)
            if problem := candidate.problem:
                cause, report = log.cleaned(problem.cause), None
                candidate = candidate._replace(problem=InputError(cause, problem.fix))
                log.line(f"{candidate.problem}")
            row = await trio.to_thread.run_sync(
                lambda: conclude(served.file, candidate, report, replace=True)
            )
        if row.verdict == "accepted":
            log.line(f"\nAccepted: {row.name} now plays as version {row.version}.")
        else:
            log.line("\nRejected. If the team has an earlier version, that one plays on.")
            if source.suffix == ".py":
                log.line("This was one file. For a bot with more, such as a kit, zip its folder.")
        size = log.size + size * (row.verdict == "accepted")
        uploads.conclude(self._db, upload, row.version, row.reason, size)

    def _with_room(self, upload: Upload, candidate: Candidate, size: int) -> Candidate:
        """The candidate, with a `problem` if the league has no room for it."""
        others = [
            entry
            for entry in self._served.present().entries
            if entry.name.casefold() != upload.team_name.casefold()
        ]
        try:
            refuse_over_quota(self._served, self._db, upload.team, size)
            if len(others) >= MAX_BOTS:
                raise InputError(f"the league is full, at {MAX_BOTS} bots", "Tell the organiser.")
        except InputError as error:
            return candidate._replace(problem=candidate.problem or error)
        return candidate

    async def _try(self, upload: Upload, candidate: Candidate, log: "_Log") -> CheckReport:
        league, pool = self._served.spec, self._pool
        name = upload.team_name
        bots, refusals = await pool.build({name: candidate.copy}, log=log.of_build)
        if name in refusals:
            report = CheckReport(name, candidate.copy, refusal=refusals[name].reason)
        else:
            try:
                games = plan_check_games(league, everything=False)
                uploads.advance(self._db, upload, UploadStatus.CHECKING)
                log.line(f"Checking it in {counted(len(games), 'game')}")
                async with pool.dispatcher.worker() as worker:
                    terms = league.conditions
                    report = await check_built(bots[name], candidate.copy, games, terms, worker)
            finally:
                pool.release(bots[name])
        report = as_shown(candidate, report)
        report = report._replace(refusal=report.refusal and log.cleaned(report.refusal))
        log.line("")
        show_checklist(file_console(log.file), report, league._replace(file=None))
        return report


class _Log:
    """What a team is shown of its upload. It does not say where the server keeps its files."""

    def __init__(self, file: TextIO, served: ServedLeague) -> None:
        self.file, self._build_bytes = file, 0
        folder = re.escape(str(served.folder.resolve()))
        self._host_paths = re.compile(
            rf" All of its output is in {folder}\S*|{folder}/(builds/[\w-]+/(bot/)?|uploads/\d+/)?"
        )

    @property
    def size(self) -> int:
        return self.file.tell()

    def cleaned(self, text: str) -> str:
        return self._host_paths.sub("", text)

    def line(self, text: str) -> None:
        lines = self.cleaned(text).expandtabs().split("\n")
        print(*(printable(line.rstrip("\r")) for line in lines), sep="\n", file=self.file)

    def of_build(self, line: str) -> None:
        if self._build_bytes < BUILD_LOG_BYTES:
            self.line(line)
            if (size := self.size) >= BUILD_LOG_BYTES:
                self.line("[The rest of the build's output is left out.]")
            self._build_bytes = size
