"""Stability: does a draft, a confidence or a prompt hold when it is tried again?

Import from the modules themselves. This file stays empty because every check loads it.
"""
