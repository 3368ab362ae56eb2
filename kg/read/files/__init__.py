"""Finding inputs, unpacking them, telling their formats apart, and cutting them into chunks."""
