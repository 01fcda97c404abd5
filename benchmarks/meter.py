"""`meter.py FILE LIMIT COMMAND...` runs a command and writes its CPU time and memory to FILE.

A child's peak memory starts from its parent's size, so the parent must be this small process.
"""

import os
import resource
import signal
import sys

file, limit, *command = sys.argv[1:]
if int(limit):
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (int(limit), int(limit) + 1))
_, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
code = os.waitstatus_to_exitcode(status)
seconds = usage.ru_utime + usage.ru_stime
# A program that catches the first signal may exit by itself, or be killed a second later.
stopped = code == -signal.SIGXCPU or (code != 0 and 0 < int(limit) <= seconds + 0.5)
megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
with open(file, "w", encoding="ascii") as out:  # noqa: PTH123
    out.write(f"{seconds} {megabytes} {stopped}")
if code and not stopped:
    sys.exit(f"exit code {code}, after {seconds:.1f} s and {megabytes:.0f} MB")
