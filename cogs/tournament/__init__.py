"""What tournaments share: `/tournament`, the card before play, and what follows the end."""
