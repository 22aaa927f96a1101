"""A full tournament over the loopback Discord, through kills and errors, and then an audit."""
