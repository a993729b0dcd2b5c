"""A service of the hub that keeps students' home directories private and their memory within the limit."""

import logging
import os
import pwd
import re
import signal
import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from .roster import list_students
from .settings import read_settings

POLL_INTERVAL_SECONDS = 0.5
# Mapped files are excluded, since the kernel can evict them. A process's name cannot contain a raw newline here.
MEMORY_PATTERN = re.compile(rb"\n(?:RssAnon|RssShmem|VmSwap):\s*(\d+)")
UID_PATTERN = re.compile(rb"\nUid:\s*(\d+)")

logger = logging.getLogger("hub.monitor")


def restrict_home_directory(account: pwd.struct_passwd) -> None:
    """Remove other accounts' access to a home directory, if `account` owns it.

    Parameters
    ----------
    account
        The student's account.
    """
    with suppress(FileNotFoundError):
        status = os.stat(account.pw_dir)
        if status.st_uid == account.pw_uid and status.st_mode & 0o077:
            os.chmod(account.pw_dir, 0o700)


def measure_memory() -> dict[int, dict[int, int]]:
    """Return the bytes that each process holds, by uid and then by pid."""
    usage: dict[int, dict[int, int]] = defaultdict(dict)
    for status_path in Path("/proc").glob("[0-9]*/status"):
        with suppress(FileNotFoundError, ProcessLookupError):  # the process has exited
            status = status_path.read_bytes()
            (uid,) = UID_PATTERN.findall(status)
            kibibytes = sum(map(int, MEMORY_PATTERN.findall(status)))
            usage[int(uid)][int(status_path.parent.name)] = 1024 * kibibytes
    return usage


def select_processes_to_kill(bytes_by_pid: Mapping[int, int], limit_bytes: int) -> list[int]:
    """Return the fewest pids, largest process first, whose removal brings the total within `limit_bytes`.

    Parameters
    ----------
    bytes_by_pid
        The memory of each process of one account.
    limit_bytes
        The limit on their sum.
    """
    pids, total_bytes = [], sum(bytes_by_pid.values())
    for pid in sorted(bytes_by_pid, key=bytes_by_pid.__getitem__, reverse=True):
        if total_bytes > limit_bytes:
            pids.append(pid)
            total_bytes -= bytes_by_pid[pid]
    return pids


def main() -> None:
    """Restrict home directories and enforce the memory limit, until the hub stops this process."""
    settings = read_settings(os.environ)
    while True:
        usage = measure_memory()
        for account in list_students(settings.group_name):
            restrict_home_directory(account)
            for pid in select_processes_to_kill(usage[account.pw_uid], settings.memory_limit_bytes):
                logger.warning("%s exceeds LESSONS_HUB_MEMORY_GB: killing process %d", account.pw_name, pid)
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
        time.sleep(POLL_INTERVAL_SECONDS)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):  # the hub stops a service with SIGINT
        main()
