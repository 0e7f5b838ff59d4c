"""Attribution: who wrote each word."""
