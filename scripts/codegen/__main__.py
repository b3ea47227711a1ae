"""Writes the files that are derived from the schema, which comes on standard input."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import page_types
import python_package
import reference

ROOT = Path(__file__).resolve().parents[2]
RUFF = ROOT / "target/lint/bin/ruff"


def filtered(text: str, *command: str | Path) -> str:
    return subprocess.check_output(command, input=text, text=True, cwd=ROOT)


def tidy_python(path: Path, text: str) -> str:
    where = ("--quiet", "--no-cache", "--stdin-filename", path, "-")
    pruned = filtered(text, RUFF, "check", "--select=F401,F811,I", "--fix-only", *where)
    return filtered(pruned, RUFF, "format", *where)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/generate", description=__doc__)
    parser.add_argument("--check", action="store_true", help="only fail if a file is stale")
    checks, document = parser.parse_args().check, json.load(sys.stdin)
    modules = python_package.modules(document, ROOT / "crates/python/python/unriddle")
    files = {path: tidy_python(path, text) for path, text in modules.items()}
    files[ROOT / "crates/web/types/protocol.d.ts"] = page_types.declarations(document)
    files |= reference.pages(document, ROOT / "docs/reference")
    stale = [path for path in files if not path.exists() or path.read_text() != files[path]]
    if checks and stale:
        names = ", ".join(str(path.relative_to(ROOT)) for path in stale)
        sys.exit(f"stale, so run scripts/generate: {names}")
    for path in stale:
        path.write_text(files[path])


if __name__ == "__main__":
    main()
