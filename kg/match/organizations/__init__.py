"""Which organisations an address or a name means, and in which country."""
