"""The lists of organisations and journals that ship with bibkg. Each is opened only when a build needs it."""
