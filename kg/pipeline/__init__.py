"""Runs the stages of a build, in this process or in several."""
