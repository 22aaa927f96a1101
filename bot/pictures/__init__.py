"""Drawing, and the emoji images. Pillow is imported only in a worker process."""
