"""What the scripts that work beside an installed Piglit have in common."""

import argparse
import json
import os
import sys
from pathlib import Path

FOLDERS = ("tests/cl/program", "generated_tests/cl")
CACHE_VARIABLES = ("POCL_CACHE_DIR", "CUDA_CACHE_PATH", "MESA_SHADER_CACHE_DIR", "XDG_CACHE_HOME")
PROJECT = Path(__file__).resolve().parent.parent


def parser(description):
    """The options that every such script takes."""
    installed = next(Path("/usr/lib").glob("*/piglit/generated_tests"), Path("/usr/lib/piglit/x")).parent
    result = argparse.ArgumentParser(description=description)
    result.add_argument("--piglit", type=Path, default=installed, help="Piglit's root (default: %(default)s)")
    result.add_argument("--clcheck", type=Path, default=PROJECT / "target/release/clcheck")
    result.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth file")
    result.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    return result


def parse(arguments):
    """The options, with `files` (relative to Piglit's root) and `tester` added."""
    options = arguments.parse_args()
    options.piglit, options.clcheck = options.piglit.resolve(), options.clcheck.resolve()
    options.tester = options.piglit / "bin/cl-program-tester"
    for program, remedy in ((options.tester, "apt install piglit"), (options.clcheck, "cargo build --release")):
        if not program.exists():
            sys.exit(f"{program} is missing; try: {remedy}")
    found = (path for folder in FOLDERS for path in (options.piglit / folder).rglob("*"))
    names = (str(path.relative_to(options.piglit)) for path in found if path.suffix in (".cl", ".program_test"))
    options.files = sorted(names)[:: options.every]
    return options


def outcomes(folder):
    """Reads a clcheck record as {file path: [(case name, outcome)]}, in file order."""
    with open(Path(folder) / "record.jsonl", encoding="utf-8") as record:
        header, *lines = map(json.loads, record)
    found = {(line["file"], line["case"]): line["outcome"] for line in lines if line["type"] == "case"}
    return {
        file["path"]: [(case, found.get((file["id"], case), "not run")) for case in file["cases"]]
        for file in header["files"]
    }
