#!/usr/bin/env python
"""Django's commands for the standalone site. Once installed, `publish-gate manage` is the same."""

from django.core.management import execute_from_command_line

from contributions.standalone.environment import use_standalone_settings

if __name__ == "__main__":
    use_standalone_settings()
    execute_from_command_line()
