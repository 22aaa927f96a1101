"""The rules: pure and synchronous, with no Discord, no SQL and no clock."""
