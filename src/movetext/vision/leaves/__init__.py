"""Where the pages lie in a scan or a photo. The letters tell, as the paper's edges are often out of sight."""
