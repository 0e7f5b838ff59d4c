"""Time every feature through every interface: `python -m benchmarks DATA`."""

import subprocess
import sys

TIMED = (
    "check",
    "harness",
    "commands",
    "writing_speed",
    "stability_drafts",
    "stability_alpha",
    "server",
    "admin",
)

if __name__ == "__main__":
    (data,) = sys.argv[1:]
    for name in TIMED:
        print(f"\n## {name}", flush=True)
        # A process each, so that none inherits another's caches, memory or Django settings.
        arguments = [] if name == "admin" else [data]
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments], check=True)
