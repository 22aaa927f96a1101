"""The computer players and the coach, built on the exact solution of two-player Pig."""
