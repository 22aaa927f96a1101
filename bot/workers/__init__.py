"""Processes for heavy work. Each job lives beside the code that it runs."""
