"""What an organiser should do about a host that cannot start bots."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from arena.host.folders import CACHE_VARIABLE
from arena.matches.errors import HostError

_OTHER_FOLDERS = f"set TMPDIR and {CACHE_VARIABLE} to other folders"

# The first pattern that matches the host's error message gives the advice.
_ADVICE = {
    "No space left on device|Disk quota exceeded": (
        f"Free some space and inodes ('df -h' and 'df -i' show them), or {_OTHER_FOLDERS}"
    ),
    "bwrap: Can't .*source.*Permission denied": (
        "In the sandbox even root has no special rights, and a folder on the way to that path is "
        "closed to it. Run the arena as that folder's owner, or open it with 'chmod o+x'"
    ),
    "bwrap: .*(namespace|uid map|loopback|Operation not permitted|make / slave)": (
        "Allow user namespaces: in Docker, run with --privileged; on Ubuntu, "
        "'sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0'"
    ),
    "error while loading shared libraries": (
        "Python needs a library that bots cannot see. Put the library's folder on LD_LIBRARY_PATH"
    ),
    "start: Permission denied": (
        f"A folder with bots is mounted 'noexec'. Mount it with 'exec', or {_OTHER_FOLDERS}"
    ),
    "No module named|ImportError": (
        "Bots cannot import the arena's own packages. Install the arena and its dependencies "
        "again, as plain files in one virtual environment"
    ),
    "Too many open files": "Raise the limit on open files with 'ulimit -n', or lower --jobs",
}


def host_advice(complaint: str) -> str | None:
    return next((fix for pattern, fix in _ADVICE.items() if re.search(pattern, complaint)), None)


def host_failure(what: str, complaint: str) -> HostError:
    """The error for something that the host could not do, with the fix if that is known."""
    fix = host_advice(complaint)
    return HostError(f"{what} ({complaint})" + (f". {fix}" if fix else ""))


@contextmanager
def blaming_host(what: str) -> Iterator[None]:
    """Turns an `OSError` into a `HostError` whose message starts with `what`."""
    try:
        yield
    except BrokenPipeError:  # Whoever was reading the command's output has gone.
        raise
    except OSError as error:
        raise host_failure(what, str(error)) from None
