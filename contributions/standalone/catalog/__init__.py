"""The demo: a small character catalog that uses the gate as any host would."""
