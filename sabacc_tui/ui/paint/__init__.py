"""Drawing: colours, a canvas of cells, and the art that the screens share."""
