"""The project file, `kg.toml`. It holds a build's arguments, so that commands in its folder need none."""
