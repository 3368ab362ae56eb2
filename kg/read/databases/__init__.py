"""One module or folder for each producer of exports."""
