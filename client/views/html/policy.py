#!/usr/bin/env python3
"""Writes the Content-Security-Policy that lets a page use our stylesheet and script alone."""

import base64
import hashlib
import sys
from pathlib import Path


def source(path: str) -> str:
    """Read as text, because a browser also evens out line ends before it hashes."""
    digest = hashlib.sha256(Path(path).read_text(encoding="utf-8").encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"


def main() -> None:
    header, style, script = sys.argv[1:]
    policy = (f"default-src 'none'; style-src {source(style)}; script-src {source(script)}; "
              "base-uri 'none'; form-action 'none'")
    Path(header).write_text(f'#pragma once\n#define POLICY "{policy}"\n')


if __name__ == "__main__":
    main()
