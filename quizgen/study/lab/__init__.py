"""The lab: data that can be changed, and the clustering that follows from them."""
