"""Mike Keith's grids, each of which poses 16 sums."""
