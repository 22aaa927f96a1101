"""Party Pig's command, board and buttons."""
