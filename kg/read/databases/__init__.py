"""One module or folder for each producer of exports. Each lists its `PRODUCERS`, and `recognition` finds them."""
