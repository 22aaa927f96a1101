"""The application: rules, engine, coach and command line."""
