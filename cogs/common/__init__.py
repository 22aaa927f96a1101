"""What every cog uses. `base`, `live`, `interactions` and `cards` each import only those after."""
