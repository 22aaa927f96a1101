"""What each release handed out. Every later version must pass on it, so its files never change."""
