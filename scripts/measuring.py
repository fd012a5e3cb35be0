"""Times a command with an empty kernel cache, and finds the most memory that its processes hold together."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from piglit_corpus import CACHE_VARIABLES

SUMMARY = r"^\d+ cases?: .* pass.* s(?= on )"


def resident_bytes(process):
    """Of a process and its descendants, with shared pages counted in each."""
    try:
        pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
        children = [child for path in Path(f"/proc/{process}/task").glob("*/children") for child in path.read_text().split()]
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") + sum(map(resident_bytes, children))


def measure(label, command, cache, summary):
    """The seconds that the command took. `summary` picks the lines that show that it did its work."""
    environment, peak = os.environ | dict.fromkeys(CACHE_VARIABLES, cache), 0
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, env=environment, cwd=cache, stdout=output, stderr=output)
        while process.poll() is None:
            peak = max(peak, resident_bytes(process.pid))
            time.sleep(0.05)
        seconds = time.perf_counter() - start
        output.seek(0)
        text = output.read()
    lines = re.findall(summary, text, re.MULTILINE) or sys.exit(text[-2000:])
    print(f"{label:8}{seconds:7.1f} s {peak / 1e6:6.0f} MB  {' '.join(lines)}", flush=True)
    return seconds
