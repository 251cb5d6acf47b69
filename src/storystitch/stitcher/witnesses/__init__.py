"""The stages that testimony adds to those of a narrative. `stitcher.testimony` composes them."""
