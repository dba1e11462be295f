"""What a player is told, and the advice behind it."""
