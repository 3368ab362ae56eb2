"""`kg review`: the explorer, with pages that write the user's decisions to the file of corrections."""
