"""What people read: translatable messages, numbers, durations and safe names."""
