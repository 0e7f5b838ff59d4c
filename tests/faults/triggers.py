"""Words by which a text asks the scorer of `settings.py` for a fault."""

RAISES = "xraisesx"
KILLS_WORKERS = "xkillsworkersx"
KILLS_ANY_PROCESS = "xkillsanyx"
STALLS_WORKERS = "xstallsworkersx"
