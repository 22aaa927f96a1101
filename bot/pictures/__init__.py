"""Pictures. These import Pillow, so the bot draws them only in a worker process."""
